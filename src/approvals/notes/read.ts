// Reads every note, whichever commit it is attached to. So a rebase or a squash loses none, and a
// shallow clone need not hold their commits.

import { askGit, fieldsOf, tryGit } from "../../subject/git/command.ts";
import { eachObject } from "../../subject/git/objects.ts";
import type { Repository } from "../../subject/git/repository.ts";
import { findBlobs } from "../../subject/git/stored-blobs.ts";
import { LARGEST_NOTE, type NotedStep, NOTES_REF, parseNote } from "./format.ts";

export interface UnreadableNote {
  /** The commit that it is attached to. Null where the ref as a whole cannot be read. */
  commit: string | null;
  reason: string;
}

export interface Notes {
  /** Whether this clone has the ref at all. */
  isPresent: boolean;
  /** Newest first. */
  steps: NotedStep[];
  unreadable: UnreadableNote[];
}

export const NOT_FETCHED = "This partial clone lacks its text.";

/** The blob of each note, by its commit. Null where the ref holds no tree that can be read. */
async function listNotes(repository: Repository): Promise<Map<string, string> | null> {
  const { ok, stdout } = await tryGit(repository, ["ls-tree", "-r", "-z", NOTES_REF, "--"]);
  if (!ok) return null;
  const blobs = new Map<string, string>();
  for (const row of fieldsOf(stdout)) {
    const [, oid, name] = /^\d+ blob (\w+)\t([\da-f/]{40,})$/.exec(row) ?? [];
    // Once there are many notes, git spreads them over folders named by the first digits.
    if (oid && name) blobs.set(name.replaceAll("/", ""), oid);
  }
  return blobs;
}

/** By the name of each blob. One that is too large is not read. */
async function parseNotes(
  repository: Repository,
  oids: readonly string[],
): Promise<Map<string, ReturnType<typeof parseNote>>> {
  const parsed = new Map<string, ReturnType<typeof parseNote>>();
  const present = await findBlobs(repository, oids);
  for await (const [oid, file] of eachObject(repository, [...present.keys()], LARGEST_NOTE)) {
    const problem = `It has ${file.size} bytes, and a note may have ${LARGEST_NOTE}.`;
    parsed.set(oid, file.whole ? parseNote(file.bytes.toString()) : { problem });
  }
  return parsed;
}

export async function readNotes(repository: Repository): Promise<Notes> {
  const isPresent = (await askGit(repository, "rev-parse", "--verify", "-q", NOTES_REF)) !== null;
  const blobs = isPresent ? await listNotes(repository) : new Map<string, string>();
  if (!blobs) {
    return { isPresent, steps: [], unreadable: [{ commit: null, reason: "It holds no notes." }] };
  }

  const parsed = await parseNotes(repository, [...blobs.values()]);
  const unreadable: UnreadableNote[] = [];
  for (const [commit, oid] of blobs) {
    const note = parsed.get(oid) ?? { problem: NOT_FETCHED };
    if ("problem" in note) unreadable.push({ commit, reason: note.problem });
  }
  const steps = [...parsed.values()].flatMap((note) => ("steps" in note ? note.steps : []));
  steps.sort((one, other) => Date.parse(other.approval.date) - Date.parse(one.approval.date));
  return { isPresent, steps, unreadable };
}
