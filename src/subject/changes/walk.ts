// Lists the files under named paths, with no help from git.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";
import { ClonstError } from "../../api/error.ts";
import type { Omission } from "../../api/subject.ts";
import { decodeText } from "../../text/decode.ts";
import { diskMode, isRegular, MODE, readDisk } from "../disk.ts";
import type { Entry } from "../git/entries.ts";
import { type Omits, REASON } from "../omissions.ts";
import { foldersTo } from "../paths.ts";

const MOST_FILES = 20_000;

/** A named path is read even if ignored. What is ignored inside a named folder is omitted. */
export function walk(
  root: string,
  paths: readonly string[],
  omits: Omits,
): { entries: Entry[]; omitted: Omission[] } {
  const entries = new Map<string, Entry>();
  const omitted = new Map<string, string>();
  const isIgnored = ignoreFiles(root);

  function visit(path: string, named: string): void {
    const mode = diskMode(join(root, path));
    if (mode === null && path === named) return;
    const isFolder = mode === MODE.folder;
    if (path !== named && isIgnored(isFolder ? `${path}/` : path, named)) {
      omitted.set(path, REASON.ignored);
    } else if (isFolder) {
      visitFolder(path, named);
    } else {
      entries.set(path, { path, before: null, after: { mode: mode ?? MODE.file, oid: null } });
    }
    if (entries.size > MOST_FILES) throw tooManyFiles(root);
  }

  function visitFolder(path: string, named: string): void {
    const reason = path === "" ? null : omits(`${path}/`);
    const names = reason ? null : namesIn(join(root, path));
    if (names === null) omitted.set(path || ".", reason ?? REASON.unreadable);
    for (const name of names ?? []) {
      if (name !== ".git") visit(path === "" ? name : `${path}/${name}`, named);
    }
  }

  for (const path of paths) visit(path, path);
  return {
    entries: [...entries.values()],
    omitted: [...omitted]
      .filter(([file]) => !entries.has(file))
      .map(([file, reason]) => ({ file, reason })),
  };
}

const tooManyFiles = (root: string): ClonstError =>
  new ClonstError("too_large", `The paths under ${root} hold more than ${MOST_FILES} files.`, {
    hint: { kind: "name_fewer_folders" },
  });

export function namesIn(folder: string): string[] | null {
  try {
    return readdirSync(folder).sort();
  } catch {
    return null;
  }
}

/** Applies each `.gitignore` on the way to a path, the nearest last. */
function ignoreFiles(root: string): (path: string, named: string) => boolean {
  const loaded = new Map<string, Ignore>();
  function rulesOf(folder: string): Ignore {
    const known = loaded.get(folder);
    if (known) return known;
    const file = readDisk(join(root, folder, ".gitignore"), 1_000_000);
    const text = file && isRegular(file.mode) ? decodeText(file.bytes) : null;
    const rules = ignore({ ignorecase: false, allowRelativePaths: true });
    if (folder === "") rules.add("node_modules/");
    rules.add(text ?? "");
    loaded.set(folder, rules);
    return rules;
  }
  function isIgnored(path: string): boolean {
    let ignored = false;
    for (const folder of foldersTo(path.replace(/\/$/, ""))) {
      const verdict = rulesOf(folder).test(folder === "" ? path : path.slice(folder.length + 1));
      if (verdict.ignored) ignored = true;
      else if (verdict.unignored) ignored = false;
    }
    return ignored;
  }
  // Whoever names an ignored folder means what is in it.
  return (path, named) => isIgnored(path) && (named === "" || !isIgnored(`${named}/`));
}
