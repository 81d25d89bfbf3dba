// The git commands that move notes between clones. Clonst prints them, and never runs them.

import { NOTES_REF } from "../../approvals/notes/format.ts";
import { NOT_FETCHED, type UnreadableNote } from "../../approvals/notes/read.ts";
import { hasIdentity, STAND_IN } from "../../approvals/notes/write.ts";
import { askGit } from "../../subject/git/command.ts";
import type { Repository } from "../../subject/git/repository.ts";
import { shellWord } from "../../text/shell-word.ts";

export interface NoteCommands {
  push: string;
  /** For a clone that has no notes of its own. */
  fetch: string;
  /** Fetches others' notes and merges them with this clone's. */
  merge: string[];
  /** What to do about a note that cannot be read. */
  repair(note: UnreadableNote): { purpose: string; commands: string[] };
}

const FETCHED_REF = `${NOTES_REF}-fetched`;

/** The branch's own remote, or else `origin`, or else the first. */
async function remoteOf(repository: Repository): Promise<string> {
  const remotes: string[] = (await askGit(repository, "remote"))?.match(/.+/g) ?? [];
  const own = await askGit(repository, "config", "--get", `branch.${repository.branch}.remote`);
  const preferred = [own, "origin"].find((name) => name !== null && remotes.includes(name));
  return preferred ?? remotes[0] ?? "origin";
}

export async function noteCommands(repository: Repository): Promise<NoteCommands> {
  const remote = shellWord(await remoteOf(repository));
  // Each change to the notes is a commit, which git refuses to make for an unknown user.
  const standIn = `-c user.name=${STAND_IN.name} -c user.email=${STAND_IN.email}`;
  const git = (await hasIdentity(repository)) ? "git" : `git ${standIn}`;
  const notes = `${git} notes --ref ${NOTES_REF}`;
  const push = `git push ${remote} ${NOTES_REF}`;
  const fetch = `git fetch ${remote} ${NOTES_REF}:${NOTES_REF}`;
  return {
    push,
    fetch,
    merge: [
      `git fetch ${remote} +${NOTES_REF}:${FETCHED_REF}`,
      `${notes} merge -s cat_sort_uniq ${FETCHED_REF}`,
    ],
    repair({ commit, reason }) {
      if (commit === null) {
        return { purpose: "Fetch it anew:", commands: [`git update-ref -d ${NOTES_REF}`, fetch] };
      }
      if (reason === NOT_FETCHED) {
        return {
          purpose: "Git fetches it for a search:",
          commands: [`git grep -c "" ${NOTES_REF}`],
        };
      }
      return { purpose: "To remove it:", commands: [`${notes} remove ${commit}`, push] };
    },
  };
}
