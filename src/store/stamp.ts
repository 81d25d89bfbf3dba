import { statSync } from "node:fs";

/** Changes whenever the file does. Null where there is none. */
export function stampOf(path: string): string | null {
  try {
    const { size, ctimeMs } = statSync(path);
    return `${size}@${ctimeMs}`;
  } catch {
    return null;
  }
}
