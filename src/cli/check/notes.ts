// What `--trust-notes` adds to a check.

import type { Coverage } from "../../approvals/coverage.ts";
import type { NotedStep } from "../../approvals/notes/format.ts";
import { readNotes, type UnreadableNote } from "../../approvals/notes/read.ts";
import type { Repository } from "../../subject/git/repository.ts";
import { adviceOnMissing, adviceOnUnreadable, type NoteAdvice } from "../approvals/advice.ts";

export interface TrustedNotes {
  steps: NotedStep[];
  /** Each of these fails the check. */
  unreadable: UnreadableNote[];
  adviceAfter(coverage: Coverage): Promise<NoteAdvice[]>;
}

export const NO_NOTES: TrustedNotes = {
  steps: [],
  unreadable: [],
  adviceAfter: () => Promise.resolve([]),
};

export async function trustNotes(repository: Repository): Promise<TrustedNotes> {
  const notes = await readNotes(repository);
  async function adviceAfter({ uncovered }: Coverage): Promise<NoteAdvice[]> {
    if (notes.unreadable.length > 0) return adviceOnUnreadable(repository, notes);
    return uncovered.length > 0 ? adviceOnMissing(repository, notes) : [];
  }
  return { steps: notes.steps, unreadable: notes.unreadable, adviceAfter };
}
