// What the author should know about a target that is reviewed all the same.

import { listSome } from "../text/list.ts";
import type { Collected } from "./changes/collect.ts";
import type { Change } from "./changes/sides.ts";
import { showPath } from "./paths.ts";
import type { Source } from "./snapshot.ts";

/** `earlier` is the source of the review's last snapshot. */
export function targetWarnings(collected: Collected, earlier: Source | null): string[] {
  return [
    ...(earlier ? movedTargetWarnings(collected.source, earlier) : []),
    ...leftOutWarnings(collected),
    ...encodingWarnings(collected.changes),
    ...collected.warnings,
  ];
}

const describeBranch = (branch: string | null): string =>
  branch === null ? "a detached HEAD" : `the branch ${branch}`;

function movedTargetWarnings({ origin, tip }: Source, earlier: Source): string[] {
  const warnings: string[] = [];
  if (earlier.origin.root === origin.root && earlier.origin.branch !== origin.branch) {
    const was = describeBranch(earlier.origin.branch);
    const is = describeBranch(origin.branch);
    warnings.push(`The last round was on ${was}, and this one is on ${is}.`);
  }
  if (tip !== null && earlier.tip === tip) {
    warnings.push(
      origin.pull
        ? "The pull request has no new commit. A fix counts once it is pushed."
        : "The same commit is named as before. A fix counts once it is committed and the ref reaches it.",
    );
  }
  return warnings;
}

function leftOutWarnings({ source, changes, outside, unmatched }: Collected): string[] {
  const warnings: string[] = [];
  if (outside.length > 0) {
    const names = listSome(outside.map(showPath));
    warnings.push(`Changed outside ${source.folder}, and so not reviewed: ${names}.`);
  }
  if (unmatched.length > 0) {
    const names = listSome(unmatched.map((path) => showPath(path || ".")));
    warnings.push(
      `Git shows no change in ${names}. An unchanged or ignored file needs a review of whole files.`,
    );
  }
  if (changes.length === 0) {
    warnings.push("No changed file can be sent, so only the pasted text is reviewed.");
  }
  return warnings;
}

/** One warning for each kind of doubt, however many files share it. */
function encodingWarnings(changes: readonly Change[]): string[] {
  const namesByDoubt = new Map<string, string[]>();
  for (const { path, before, after } of changes) {
    const doubt = (after ?? before)?.doubt;
    if (doubt === undefined) continue;
    const names = namesByDoubt.get(doubt) ?? [];
    names.push(showPath(path));
    namesByDoubt.set(doubt, names);
  }
  return [...namesByDoubt].map(([doubt, names]) => `${listSome(names)}: ${doubt}`);
}
