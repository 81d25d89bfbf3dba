// What to tell a user whose check failed although it trusted the notes.

import { NOTES_REF } from "../../approvals/notes/format.ts";
import type { Notes, UnreadableNote } from "../../approvals/notes/read.ts";
import { askGit } from "../../subject/git/command.ts";
import type { Repository } from "../../subject/git/repository.ts";
import { noteCommands } from "./git-commands.ts";

export interface NoteAdvice {
  text: string;
  commands: string[];
}

const MOST_NAMED = 5;

function describeUnreadable({ commit, reason }: UnreadableNote): string {
  const name = commit === null ? NOTES_REF : `The note on ${commit} in ${NOTES_REF}`;
  return `${name} cannot be read. ${reason}`;
}

export async function adviceOnUnreadable(
  repository: Repository,
  { unreadable }: Notes,
): Promise<NoteAdvice[]> {
  if (unreadable.length === 0) return [];
  const git = await noteCommands(repository);
  const advice = unreadable.slice(0, MOST_NAMED).map((note) => {
    const { purpose, commands } = git.repair(note);
    return { text: `${describeUnreadable(note)} ${purpose}`, commands };
  });
  const unnamed = unreadable.length - MOST_NAMED;
  if (unnamed > 0) advice.push({ text: `${unnamed} more cannot be read.`, commands: [] });
  return advice;
}

/** For files that no note covers. */
export async function adviceOnMissing(
  repository: Repository,
  { isPresent }: Notes,
): Promise<NoteAdvice[]> {
  const git = await noteCommands(repository);
  const save = "If the change is approved elsewhere, run `clonst approvals save` there and push.";
  if (!isPresent) {
    const text = `This clone has no approvals, because git fetches notes only on request. ${save} Then fetch them:`;
    return [{ text, commands: [git.fetch] }];
  }
  const advice = [{ text: `${save} Then fetch the notes again:`, commands: git.merge }];
  if ((await askGit(repository, "rev-parse", "--is-shallow-repository")) === "true") {
    const text = "This clone is shallow. An approval from before a rebase needs the earlier base:";
    advice.push({ text, commands: ["git fetch --unshallow"] });
  }
  return advice;
}
