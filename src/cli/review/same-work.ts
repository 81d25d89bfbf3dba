// Whether a review on this branch is about the work that the user now has in mind.

import { isDeepStrictEqual } from "node:util";
import type { Target } from "../../api/subject.ts";
import { needsUser, nextStep } from "../../ledger/next-step.ts";
import type { Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import { openBlobs, unlessMissing } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { collect } from "../../subject/changes/collect.ts";
import type { Change } from "../../subject/changes/sides.ts";
import { isAncestor } from "../../subject/git/history.ts";
import { openRepository } from "../../subject/git/repository.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";

interface Place {
  home: Home;
  cwd: string;
  config: Config;
}

const isSettled = (review: Review): boolean =>
  nextStep(review) === "done" && !needsUser(review) && !review.running && !review.failure;

async function changesIn(target: Target, { cwd, config }: Place): Promise<Change[]> {
  const { changes } = await collect({ target, projectPath: null, cwd, pinned: null, config });
  return changes;
}

/** Each file of the review's last snapshot, with the version that its change started from. */
function startingVersions(
  home: Home,
  { threadId, lastAttempt }: Review,
): Map<string, string | null> {
  if (!lastAttempt) return new Map();
  const blobs = openBlobs(home, threadId);
  const snapshot = unlessMissing(() => loadSnapshot(blobs, lastAttempt.snapshot.key));
  return new Map(snapshot?.files.map(({ path, before }) => [path, before?.oid ?? null]));
}

/** A hook names a change at every push, and must not take over a review of other work with it. */
export async function isSameWork(review: Review, target: Target, place: Place): Promise<boolean> {
  const settled = isSettled(review);
  if (!settled && isDeepStrictEqual(target, review.settings.target)) return true;
  const changes = await changesIn(target, place);
  const starts = startingVersions(place.home, review);
  // Once approved work has landed, later edits to its files are not bound by its goal and its round limit.
  const isShared = ({ path, before }: Change): boolean =>
    settled ? starts.get(path) === (before?.oid ?? null) : starts.has(path);
  return changes.length === 0 || changes.some(isShared);
}

/** For a command that names no subject, which must not replay commits in place of the user's edit. */
export async function isOwnCommitReview(review: Review, place: Place): Promise<boolean> {
  const ref = review.settings.target?.ref ?? "HEAD";
  const tip = ref.split(/\.{2,3}/).at(-1) || "HEAD";
  if (!(await isAncestor(await openRepository(place.cwd), tip, "HEAD"))) return false;
  // While findings are open, an edit is most likely their fix, on its way into a commit.
  if (!isSettled(review)) return true;
  const edits = await changesIn({ scope: "uncommitted" }, place);
  return edits.length === 0;
}
