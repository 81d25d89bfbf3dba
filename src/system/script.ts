import { readFileSync, statSync } from "node:fs";

/** Larger files are programs in their own right. */
const MAX_SCRIPT_BYTES = 1024 * 1024;

/** The text of a program that is a script or a batch file. Null for any other. */
export function scriptText(file: string): string | null {
  try {
    if (statSync(file).size > MAX_SCRIPT_BYTES) return null;
    const text = readFileSync(file, "utf8");
    const isScript = text.startsWith("#!") || /\.(cmd|bat)$/i.test(file);
    return isScript ? text : null;
  } catch {
    // No interpreter could read it either.
    return null;
  }
}
