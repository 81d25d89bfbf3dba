// Adds approved steps to the note on a commit. It changes nothing but the ref of the notes.

import { devNull } from "node:os";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { askGit, type GitContext, tryGit } from "../../subject/git/command.ts";
import type { Repository } from "../../subject/git/repository.ts";
import { LARGEST_NOTE, lineOf, type NotedStep, NOTES_REF } from "./format.ts";

/** Who writes the notes where git knows no user. */
export const STAND_IN = { name: "Clonst", email: "clonst@localhost" };

/** The variables in which the user may have told git who they are. */
function identityVariables(): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const [name, value] of Object.entries(process.env)) {
    if (value && /^GIT_(?:AUTHOR|COMMITTER)_(?:NAME|EMAIL)$/.test(name)) variables[name] = value;
  }
  return variables;
}

/** Git's guess does not count, because it would publish the name of this machine. */
export async function hasIdentity({ root }: GitContext): Promise<boolean> {
  const context = { root, env: identityVariables(), options: ["-c", "user.useConfigOnly=true"] };
  const roles = ["GIT_AUTHOR_IDENT", "GIT_COMMITTER_IDENT"];
  const identities = await Promise.all(roles.map((role) => askGit(context, "var", role)));
  return !identities.includes(null);
}

async function contextForWriting(repository: Repository): Promise<GitContext> {
  const standIn = {
    GIT_AUTHOR_NAME: STAND_IN.name,
    GIT_AUTHOR_EMAIL: STAND_IN.email,
    GIT_COMMITTER_NAME: STAND_IN.name,
    GIT_COMMITTER_EMAIL: STAND_IN.email,
  };
  const identity = (await hasIdentity(repository)) ? identityVariables() : standIn;
  return {
    root: repository.root,
    // Git would run the hook `reference-transaction` when the ref moves.
    options: [...(repository.options ?? []), "-c", `core.hooksPath=${devNull}`],
    env: { ...repository.env, ...identity },
  };
}

async function write(context: GitContext, args: string[], input?: string): Promise<string> {
  const { ok, stdout, stderr } = await tryGit(context, args, input);
  if (ok) return stdout.toString().trim();
  throw invalidInput(
    `Git could not write ${NOTES_REF} in ${context.root}: ${stderr}`,
    advice("Fix that problem, then run the command again."),
  );
}

/** The lines are sorted as git sorts them when it merges two notes. */
export async function addToNote(
  repository: Repository,
  commit: string,
  steps: readonly NotedStep[],
): Promise<void> {
  const notes = ["notes", "--ref", NOTES_REF];
  const blob = await askGit(repository, ...notes, "list", commit);
  const earlier = blob === null ? "" : await askGit(repository, "cat-file", "blob", blob);
  const lines = [...(earlier ?? "").split("\n"), ...steps.map(lineOf)];
  const distinct = new Set(lines.map((line) => line?.trim() ?? "").filter(Boolean));
  const text = `${[...distinct].toSorted().join("\n")}\n`;
  if (Buffer.byteLength(text) > LARGEST_NOTE) {
    throw invalidInput(
      `The approvals of ${distinct.size} changes do not fit in a note of ${LARGEST_NOTE} bytes.`,
      advice("Save a part of the paths now, and the others after the next commit."),
    );
  }

  const context = await contextForWriting(repository);
  const oid = await write(context, ["hash-object", "-w", "--no-filters", "--stdin"], text);
  await write(context, [...notes, "add", "--force", "--reuse-message", oid, commit]);
}
