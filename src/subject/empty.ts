import { ClonstError } from "../api/error.ts";
import { advice, type Hint } from "../api/hints.ts";
import { phrase, scopeTerm } from "../api/phrase.ts";
import { listSome } from "../text/list.ts";
import type { Collected } from "./changes/collect.ts";
import { hasUncommittedChanges, otherChangedWorktrees } from "./git/elsewhere.ts";
import { showPath } from "./paths.ts";

const NOTHING = {
  uncommitted: "no uncommitted change",
  staged: "no staged change",
  branch: "nothing",
  commit: "nothing",
  files: "nothing",
};

/** Says where the work may be instead. */
export async function nothingToReview(collected: Collected | null): Promise<ClonstError> {
  if (!collected) {
    return new ClonstError("nothing_to_review", "The subject is empty.", {
      hint: { kind: "name_subject" },
    });
  }
  const { source, reader, omitted, outside } = collected;
  const { scope, paths } = source.target;
  const worktrees = reader.repository ? await otherChangedWorktrees(reader.repository) : [];
  const omissions = omitted.map(({ file, reason }) => `${showPath(file)} (${reason})`);
  const message = [
    `There is ${NOTHING[scope]} to review in ${source.confined ? source.folder : reader.root}`,
    paths?.length ? ` under ${listSome(paths.map(showPath))}.` : ".",
    omitted.length > 0 ? ` Omitted: ${listSome(omissions)}.` : "",
    outside.length > 0 ? ` Changed outside that folder: ${listSome(outside.map(showPath))}.` : "",
    worktrees.length > 0 ? ` Other worktrees have changes: ${listSome(worktrees)}.` : "",
  ];
  return new ClonstError("nothing_to_review", message.join(""), {
    hint: await hintFor(collected, worktrees),
  });
}

async function hintFor(
  { source, reader, omitted, entries }: Collected,
  worktrees: string[],
): Promise<Hint> {
  const { scope } = source.target;
  if (scope === "staged" && entries.length === 0 && (await hasUncommittedChanges(reader.root))) {
    return advice(
      phrase`The changes are not staged. Stage them, or use ${scopeTerm("uncommitted")}.`,
    );
  }
  if (omitted.length > 0) {
    return advice("Omitted files are never sent. If nothing else changed, no review is needed.");
  }
  if (scope === "files") return { kind: "name_text_files" };
  if (entries.length > 0) return { kind: "widen_paths" };
  const [worktree] = worktrees;
  if (worktree) return { kind: "use_worktree", folder: worktree };
  return { kind: "choose_committed_work" };
}
