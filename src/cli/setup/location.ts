// Where Claude Code finds Clonst. That must still be there in a year.

import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { type Home, makePrivateFolder } from "../../store/home.ts";
import { pathWithin, realPathOrNull } from "../../subject/paths.ts";

const PLUGIN_FILES = [".claude-plugin", "hooks", "commands"];
const PROGRAM_FILES = ["dist", "LICENSE"];
/** Where npx, pnpm dlx, yarn dlx and bunx unpack what they run. */
const RUNNER_CACHE = /[\\/](_npx|_cacache|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;

/** Every file of the bundle is in `dist/`. */
const packageFolder = (): string => join(fileURLToPath(import.meta.url), "..", "..");

export const copyFolder = (home: Home): string => join(home.root, "program");
export const programIn = (folder: string): string => join(folder, "dist", "index.js");
const hookIn = (folder: string): string => join(folder, "dist", "hook.cjs");

function isTemporary(folder: string): boolean {
  const temporaryFolder = realPathOrNull(tmpdir()) ?? tmpdir();
  return RUNNER_CACHE.test(folder) || pathWithin(temporaryFolder, folder) !== null;
}

function copyEntries(names: readonly string[], from: string, to: string): void {
  for (const name of names) cpSync(join(from, name), join(to, name), { recursive: true });
}

/** A program that only starts the one in `source`, and so follows its updates. */
function writePointer(draft: string, source: string): void {
  const target = pathToFileURL(programIn(source)).href;
  mkdirSync(join(draft, "dist"));
  writeFileSync(programIn(draft), `import ${JSON.stringify(target)};\n`);
  writeFileSync(hookIn(draft), `module.exports = require(${JSON.stringify(hookIn(source))});\n`);
}

/** Fills a draft first, so that a failure leaves the earlier copy whole. */
function replaceCopy(home: Home, source: string, writeProgram: (draft: string) => void): string {
  const draft = `${copyFolder(home)}.new`;
  rmSync(draft, { recursive: true, force: true });
  makePrivateFolder(draft);
  copyEntries(PLUGIN_FILES, source, draft);
  const manifest = readFileSync(join(source, "package.json"), "utf8");
  const { name, version, type, license } = JSON.parse(manifest);
  writeFileSync(join(draft, "package.json"), JSON.stringify({ name, version, type, license }));
  writeProgram(draft);
  rmSync(copyFolder(home), { recursive: true, force: true });
  renameSync(draft, copyFolder(home));
  return copyFolder(home);
}

/** The folder to register, and whether it holds a copy that no update will reach. */
export function lastingFolder(
  home: Home,
  { asPlugin }: { asPlugin: boolean },
): { folder: string; isCopy: boolean } {
  const source = packageFolder();
  if (source === realPathOrNull(copyFolder(home))) {
    return { folder: copyFolder(home), isCopy: false };
  }
  if (isTemporary(source)) {
    const folder = replaceCopy(home, source, (draft) => copyEntries(PROGRAM_FILES, source, draft));
    return { folder, isCopy: true };
  }
  const isCheckout = existsSync(join(source, "package-lock.json"));
  if (asPlugin && isCheckout) {
    // Claude Code would copy the whole checkout, and install its 200 MB of development tools.
    const folder = replaceCopy(home, source, (draft) => writePointer(draft, source));
    return { folder, isCopy: false };
  }
  return { folder: source, isCopy: false };
}
