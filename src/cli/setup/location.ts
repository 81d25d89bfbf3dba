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
/** Where npx, pnpm dlx, yarn dlx and bunx unpack what they run. */
const RUNNER_CACHE = /[\\/](_npx|_cacache|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;

/** Every file of the bundle is in `dist/`. */
const packageFolder = (): string => join(fileURLToPath(import.meta.url), "..", "..");

export const copyFolder = (home: Home): string => join(home.root, "program");
export const programIn = (folder: string): string => join(folder, "dist", "index.js");

const isTemporary = (folder: string): boolean =>
  RUNNER_CACHE.test(folder) || pathWithin(realPathOrNull(tmpdir()) ?? tmpdir(), folder) !== null;

/** Fills a draft first, so that a failure leaves the earlier copy whole. */
function replaceCopy(home: Home, source: string, writeProgram: (draft: string) => void): string {
  const draft = `${copyFolder(home)}.new`;
  rmSync(draft, { recursive: true, force: true });
  makePrivateFolder(draft);
  for (const name of PLUGIN_FILES) {
    cpSync(join(source, name), join(draft, name), { recursive: true });
  }
  const { name, version, type, license } = JSON.parse(
    readFileSync(join(source, "package.json"), "utf8"),
  );
  writeFileSync(join(draft, "package.json"), JSON.stringify({ name, version, type, license }));
  writeProgram(draft);
  rmSync(copyFolder(home), { recursive: true, force: true });
  renameSync(draft, copyFolder(home));
  return copyFolder(home);
}

/** The folder to register, and whether it holds a copy that no update will reach. */
export function lastingFolder(home: Home, asPlugin: boolean): { folder: string; isCopy: boolean } {
  const source = packageFolder();
  if (source === realPathOrNull(copyFolder(home))) {
    return { folder: copyFolder(home), isCopy: false };
  }
  if (isTemporary(source)) {
    const folder = replaceCopy(home, source, (draft) => {
      for (const name of ["dist", "LICENSE"]) {
        cpSync(join(source, name), join(draft, name), { recursive: true });
      }
    });
    return { folder, isCopy: true };
  }
  if (!asPlugin || !existsSync(join(source, "package-lock.json"))) {
    return { folder: source, isCopy: false };
  }
  // Given a checkout, Claude Code would copy all of it and install its 200 MB of development tools.
  const folder = replaceCopy(home, source, (draft) => {
    mkdirSync(join(draft, "dist"));
    writeFileSync(
      programIn(draft),
      `import ${JSON.stringify(pathToFileURL(programIn(source)).href)};\n`,
    );
  });
  return { folder, isCopy: false };
}
