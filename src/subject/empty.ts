import { ClonstError } from "../api/error.ts";
import { advice, type Hint } from "../api/hints.ts";
import { phrase, scopeTerm } from "../api/phrase.ts";
import { listSome } from "../text/list.ts";
import type { Collected } from "./changes/collect.ts";
import { hasUncommittedChanges, otherChangedWorktrees } from "./git/elsewhere.ts";
import { REASON } from "./omissions.ts";
import { showPath } from "./paths.ts";

const NOTHING = {
  uncommitted: "no uncommitted change",
  staged: "no staged change",
  branch: "nothing",
  commit: "nothing",
  pr: "nothing",
  files: "nothing",
};

/** Says where the work may be instead. */
export async function nothingToReview(collected: Collected | null): Promise<ClonstError> {
  if (!collected) {
    return new ClonstError("nothing_to_review", "The subject is empty.", {
      hint: { kind: "name_subject" },
    });
  }
  const { repository } = collected.reader;
  const worktrees = repository ? await otherChangedWorktrees(repository) : [];
  return new ClonstError("nothing_to_review", describe(collected, worktrees), {
    hint: await hintFor(collected, worktrees),
  });
}

function describe({ source, reader, omitted, outside }: Collected, worktrees: string[]): string {
  const { scope, paths = [] } = source.target;
  const folder = source.origin.pull?.url ?? (source.confined ? source.folder : reader.root);
  const under = paths.length > 0 ? ` under ${listSome(paths.map(showPath))}` : "";
  const sentences = [`There is ${NOTHING[scope]} to review in ${folder}${under}.`];
  if (source.merged) sentences.push("What the merge brings in by itself is not counted.");
  if (omitted.length > 0) {
    const omissions = omitted.map(({ file, reason }) => `${showPath(file)} (${reason})`);
    sentences.push(`Omitted: ${listSome(omissions)}.`);
  }
  if (outside.length > 0) {
    sentences.push(`Changed outside that folder: ${listSome(outside.map(showPath))}.`);
  }
  if (worktrees.length > 0) sentences.push(`Other worktrees have changes: ${listSome(worktrees)}.`);
  return sentences.join(" ");
}

async function hintFor(
  { source, reader, omitted, entries }: Collected,
  worktrees: string[],
): Promise<Hint> {
  const { scope } = source.target;
  if (omitted.some(({ reason }) => reason === REASON.unmerged)) {
    return advice("Resolve the conflicts and stage the result.");
  }
  if (scope === "staged" && entries.length === 0 && (await hasUncommittedChanges(reader.root))) {
    return advice(
      phrase`The changes are not staged. Stage them, or use ${scopeTerm("uncommitted")}.`,
    );
  }
  if (omitted.some(({ reason }) => reason === REASON.excludedByTarget)) {
    return advice("Exclude fewer files. Those that are excluded stay unreviewed.");
  }
  if (omitted.length > 0) {
    return advice("Omitted files are never sent. If nothing else changed, no review is needed.");
  }
  if (scope === "files") return { kind: "name_text_files" };
  if (entries.length > 0) return { kind: "widen_paths" };
  if (scope === "pr") return advice("The pull request changes no file.");
  const [worktree] = worktrees;
  if (worktree) return { kind: "use_worktree", folder: worktree };
  return { kind: "choose_committed_work" };
}
