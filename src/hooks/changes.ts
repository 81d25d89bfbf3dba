// What differs in the working tree, with as few git processes as will do: each costs a tenth of what a hook may take.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { isRegular, readDisk } from "../subject/disk.ts";
import { type Entry, listEntries } from "../subject/git/entries.ts";
import { openRepository, type Repository } from "../subject/git/repository.ts";
import { withoutTouched } from "../subject/git/touched.ts";
import { holdsNoLogic } from "../subject/logic.ts";
import { looksMinified } from "../subject/omissions.ts";
import { decodeText } from "../text/decode.ts";

export interface Changes {
  repository: Repository;
  /** May hold logic and may differ. None has been read. */
  entries: Entry[];
}

export const LARGEST_READ = 4_000_000;

/** Null where git cannot read the worktree just now. */
export const tryRepository = (root: string): Promise<Repository | null> =>
  openRepository(root).catch(() => null);

export async function entriesSince(repository: Repository, base: string | null): Promise<Entry[]> {
  const entries = await listEntries(repository, "uncommitted", { base, tip: null });
  return entries.filter(({ path }) => !holdsNoLogic(path));
}

function isBlob({ hashName }: Repository, oid: string, latin1: string): boolean {
  return (
    createHash(hashName).update(`blob ${latin1.length}\0${latin1}`, "latin1").digest("hex") === oid
  );
}

/** Null where only git can tell. */
function isChangedText(repository: Repository, { path, before, after }: Entry): boolean | null {
  if (!after) return before !== null;
  const file = readDisk(join(repository.root, path), LARGEST_READ);
  if (!file?.whole || !isRegular(file.mode)) return null;
  const text = decodeText(file.bytes);
  if (text === null || looksMinified(path, text)) return false;
  if (before?.mode !== after.mode) return true;
  const raw = file.bytes.toString("latin1");
  if (raw.includes("\0") || raw.includes("$Id")) return null;
  const lineEnds = [raw, raw.replaceAll("\r\n", "\n"), raw.replace(/\r?\n/g, "\r\n")];
  return !lineEnds.some((each) => isBlob(repository, before.oid, each));
}

/** The entries whose text really differs, line ends aside. Null where that is in doubt for any. */
export async function changedTexts({ repository, entries }: Changes): Promise<Entry[] | null> {
  const hasFilters = Boolean(repository.options?.length);
  const candidates = hasFilters ? await withoutTouched(repository, entries) : entries;
  const answers = candidates.map((entry) => isChangedText(repository, entry));
  return answers.includes(null) ? null : candidates.filter((_, at) => answers[at]);
}
