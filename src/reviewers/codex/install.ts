import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { shimTarget } from "../../system/command-line.ts";
import { findProgram } from "../../system/find-program.ts";
import { scriptText } from "../../system/script.ts";

export interface Install {
  program: string;
  /** What the sandbox must read to start a command, since Codex starts each through its own binary. */
  readable: string[];
  /** A script other than npm's launcher, which may add options of its own. */
  isWrapper: boolean;
  /** Changes with an upgrade. */
  stamp: string;
}

const PACKAGE_MANIFEST = "codex-package.json";

/** The binary's package where it has one. A bare binary's folder may hold the user's own files. */
export function readableFor(binary: string): string {
  const root = dirname(dirname(binary));
  return existsSync(join(root, PACKAGE_MANIFEST)) ? root : binary;
}

/** The folder of native files behind npm's launcher script. */
function nativeFolder(launcher: string): string | null {
  try {
    const manifest = createRequire(launcher).resolve(
      `@openai/codex-${process.platform}-${process.arch}/package.json`,
    );
    const vendor = join(dirname(manifest), "vendor");
    const [target] = readdirSync(vendor);
    return target === undefined ? null : join(vendor, target);
  } catch {
    return null;
  }
}

function nativeProgram(folder: string): string | null {
  if (!existsSync(join(folder, PACKAGE_MANIFEST))) return null;
  return findProgram(join(folder, "bin", "codex"));
}

/** Null where Codex is not on `PATH`. It prefers the native binary, which saves a start of Node. */
export function findInstall(): Install | null {
  const onPath = findProgram("codex");
  if (onPath === null) return null;
  const entry = realpathSync(shimTarget(onPath) ?? onPath);
  const folder = basename(entry) === "codex.js" ? nativeFolder(entry) : null;
  const native = folder === null ? null : nativeProgram(folder);
  const { size, ctimeMs } = statSync(native ?? entry);
  return {
    program: native ?? onPath,
    readable: [folder ?? readableFor(entry)],
    isWrapper: folder === null && scriptText(entry) !== null,
    stamp: `${native ?? entry} ${size} ${ctimeMs}`,
  };
}
