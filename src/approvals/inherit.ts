// Running a review again must erase no finding, so it takes over what stands against its subject.

import type { Review } from "../ledger/state.ts";
import type { Config } from "../settings/schema.ts";
import { locateRepository } from "../subject/git/repository.ts";
import type { Snapshot } from "../subject/snapshot.ts";
import { objectionsToSameChange, objectionsToSameText } from "./carried-findings.ts";
import { type Objection, objectionId } from "./objections.ts";
import type { OpenPast } from "./past-of-call.ts";
import type { PastReviews } from "./past-reviews.ts";
import { type ShownVersion, versionsShownIn } from "./versions.ts";

async function isSameProject(folder: string, other: string): Promise<boolean> {
  if (folder === other) return true;
  const [one, two] = await Promise.all([locateRepository(folder), locateRepository(other)]);
  return one !== null && one.repository === two?.repository;
}

/** A finding may quote its project, so one on pasted text must not follow the text into another. */
async function objectionsIn(
  past: PastReviews,
  shown: ShownVersion,
  cwd: string,
): Promise<Objection[]> {
  const objections = await past.objectionsTo(shown);
  if (shown.name !== null) return objections;
  const isNear = await Promise.all(
    objections.map((each) => isSameProject(past.folderOf(each), cwd)),
  );
  return objections.filter((_, at) => isNear[at]);
}

/** A resolved finding is not among them: it comes back if its version does. */
function heldBy(review: Review | null): Set<string> {
  if (!review) return new Set();
  const held = review.findings.filter(({ status }) => status !== "resolved");
  return new Set(held.map((finding) => objectionId({ threadId: review.threadId, finding })));
}

/** The findings that are open on a version in the snapshot, and that `review` does not hold yet. */
export async function findingsToInherit(
  openPast: OpenPast,
  call: { review: Review | null; snapshot: Snapshot; cwd: string; config: Config },
): Promise<Objection[]> {
  // Pasted text belongs to the repository that its author works in, which may move too.
  const worktree = call.snapshot.source?.origin ?? (await locateRepository(call.cwd));
  const past = await openPast(worktree);
  const held = heldBy(call.review);
  const objections = [
    ...(await objectionsToSameChange(call.snapshot, past, call.config)),
    ...(await objectionsToSameText(call.snapshot, past)),
  ];
  for (const shown of versionsShownIn(call.snapshot)) {
    objections.push(...(await objectionsIn(past, shown, call.cwd)));
  }
  const found = new Map(objections.map((objection) => [objectionId(objection), objection]));
  for (const id of held) found.delete(id);
  // Taken over in their own order, findings keep their ids wherever that is possible.
  const inOrder = new Intl.Collator("en", { numeric: true }).compare;
  return [...found.values()].toSorted((one, other) => inOrder(one.finding.id, other.finding.id));
}
