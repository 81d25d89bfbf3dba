import { ClonstError } from "../api/error.ts";
import { listSome } from "../text/list.ts";
import type { Collected } from "./changes/collect.ts";
import { hasUncommittedChanges, otherChangedWorktrees } from "./git/elsewhere.ts";
import { showPath } from "./paths.ts";

/** Says where the work may be instead. */
export async function nothingToReview(collected: Collected | null): Promise<ClonstError> {
  if (!collected) {
    return new ClonstError("nothing_to_review", "The subject is empty.", {
      hint: 'Pass the plan or code in `content`, or a `target` such as { "scope": "uncommitted" }.',
    });
  }
  const { source, reader, omitted, outside } = collected;
  const { scope, paths } = source.target;
  const worktrees = reader.repository ? await otherChangedWorktrees(reader.repository) : [];
  const omissions = omitted.map(({ file, reason }) => `${showPath(file)} (${reason})`);
  const message = [
    `The scope "${scope}" finds nothing to review in ${source.confined ? source.folder : reader.root}`,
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
): Promise<string> {
  const { scope } = source.target;
  if (scope === "staged" && entries.length === 0 && (await hasUncommittedChanges(reader.root))) {
    return 'The changes are not staged. Stage them, or use the scope "uncommitted".';
  }
  if (omitted.length > 0) {
    return "Omitted files are never sent. If nothing else changed, no review is needed.";
  }
  if (scope === "files") return "Name files or folders that hold text in `target.paths`.";
  if (entries.length > 0) return "Other files changed. Widen `target.paths` or `target.root`.";
  if (worktrees.length > 0) {
    return `If the work is in ${worktrees[0]}, set \`target.root\` to that folder.`;
  }
  return 'For committed work use the scope "branch" or "commit"; for another repository set `target.root`.';
}
