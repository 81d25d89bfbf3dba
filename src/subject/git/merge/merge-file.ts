// Merges three versions of a file in a scratch folder.
// `git merge-file` reads no attributes, so it runs no merge driver, and it writes no object.

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isRegular } from "../../disk.ts";
import { tryGit } from "../command.ts";
import type { StoredFile } from "../entries.ts";
import { eachObject, objectIdOf } from "../objects.ts";
import type { Repository } from "../repository.ts";

export interface ThreeVersions {
  base: StoredFile | null;
  ours: StoredFile | null;
  theirs: StoredFile | null;
}

/** The file with each conflict settled for our side, and for theirs. They are equal without one. */
export interface Outcome {
  ours: StoredFile | null;
  theirs: StoredFile | null;
}

const LARGEST_MERGED = 4_000_000;

export const isSameFile = (one: StoredFile | null, other: StoredFile | null): boolean =>
  one?.oid === other?.oid && one?.mode === other?.mode;

export async function mergeFile(repository: Repository, versions: ThreeVersions): Promise<Outcome> {
  const { base, ours, theirs } = versions;
  if (isSameFile(base, ours) || isSameFile(ours, theirs)) return { ours: theirs, theirs };
  if (isSameFile(base, theirs)) return { ours, theirs: ours };

  const wholeConflict = { ours, theirs };
  if (!base || !ours || !theirs) return wholeConflict;
  if (![base, ours, theirs].every(({ mode }) => isRegular(mode))) return wholeConflict;

  const mode = ours.mode === base.mode ? theirs.mode : ours.mode;
  const asFile = (bytes: Buffer): StoredFile => ({
    mode,
    oid: objectIdOf(repository, bytes),
    bytes,
  });
  const merged = await mergeTexts(repository, [ours, base, theirs]);
  return merged ? { ours: asFile(merged.ours), theirs: asFile(merged.theirs) } : wholeConflict;
}

/** Null for binaries and very large files. */
async function mergeTexts(
  repository: Repository,
  files: readonly StoredFile[],
): Promise<{ ours: Buffer; theirs: Buffer } | null> {
  const stored = new Map<string, Buffer>();
  const oids = files.filter(({ bytes }) => !bytes).map(({ oid }) => oid);
  for await (const [oid, file] of eachObject(repository, oids, LARGEST_MERGED)) {
    if (!file.whole) return null;
    stored.set(oid, file.bytes);
  }

  const scratch = mkdtempSync(join(tmpdir(), "clonst-"));
  try {
    const paths: string[] = [];
    for (const { oid, bytes } of files) {
      const path = join(scratch, String(paths.length));
      writeFileSync(path, bytes ?? stored.get(oid) ?? "");
      paths.push(path);
    }
    const [ours, theirs] = await Promise.all([
      tryGit({ root: scratch }, ["merge-file", "--stdout", "--ours", ...paths]),
      tryGit({ root: scratch }, ["merge-file", "--stdout", "--theirs", ...paths]),
    ]);
    return ours.ok && theirs.ok ? { ours: ours.stdout, theirs: theirs.stdout } : null;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
