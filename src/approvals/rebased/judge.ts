// Looks again at uncovered files, in case a rebase, a merge or a cherry-pick has carried them here.

import type { Collected } from "../../subject/changes/collect.ts";
import type { Change, Reader } from "../../subject/changes/sides.ts";
import { isRegular } from "../../subject/disk.ts";
import { describeObjection } from "../chain.ts";
import type { Objection } from "../objections.ts";
import type { PastReviews } from "../past-reviews.ts";
import type { Verdict } from "../verdicts.ts";
import { ABSENT, versionOf } from "../versions.ts";
import { earlierBasesOf } from "./earlier-bases.ts";
import { type Evidence, objectionsOnAnyBase, proveRebased, type TextChange } from "./proof.ts";
import { textOfSide } from "./text.ts";

const pathInBase = ({ path, renamedFrom }: Change): string => renamedFrom ?? path;

async function textsOf(change: Change, reader: Reader): Promise<TextChange | null> {
  const { before, after } = change;
  if (!before || !after || !isRegular(before.mode) || !isRegular(after.mode)) return null;
  const textBefore = await textOfSide(reader, pathInBase(change), before);
  const textAfter = await textOfSide(reader, change.path, after);
  if (!textBefore || !textAfter) return null;
  return {
    before: { ...textBefore, mode: before.mode },
    after: { ...textAfter, mode: after.mode },
  };
}

/** What stands against the file as it is now is not lifted by a ruling on another base. */
async function isDisputed(change: Change, { past, repository }: Evidence): Promise<boolean> {
  const files = [{ repository, path: change.path, version: versionOf(change.after) }];
  if (change.renamedFrom) files.push({ repository, path: change.renamedFrom, version: ABSENT });
  return (await past.objectionsTo(...files)).length > 0;
}

async function judge(change: Change, reader: Reader, evidence: Evidence): Promise<Verdict | null> {
  if (evidence.earlierBases.length === 0 || (await isDisputed(change, evidence))) return null;
  const texts = await textsOf(change, reader);
  const outcome = texts && (await proveRebased(texts, evidence));
  if (!outcome) return null;
  if ("approvals" in outcome) {
    return { kind: "covered", ...outcome, isRebased: true, oldFile: null };
  }
  return { kind: "uncovered", reason: describeObjection(outcome.objection) };
}

async function evidenceFor(
  changes: readonly Change[],
  { reader, source }: Collected,
  past: PastReviews,
): Promise<[Change, Evidence][]> {
  const { repository } = reader;
  const { base } = source.origin;
  if (!repository || base === null) return [];
  const bases = await earlierBasesOf(changes.map(pathInBase), { past, repository, base });
  return changes.map((change) => {
    const earlierBases = bases.get(pathInBase(change)) ?? [];
    return [change, { past, repository: repository.repository, earlierBases }];
  });
}

/** Holds only the changes about which it has learnt something. */
export async function judgeAsRebased(
  changes: readonly Change[],
  collected: Collected,
  past: PastReviews,
): Promise<Map<Change, Verdict>> {
  const verdicts = new Map<Change, Verdict>();
  for (const [change, evidence] of await evidenceFor(changes, collected, past)) {
    const verdict = await judge(change, collected.reader, evidence);
    if (verdict) verdicts.set(change, verdict);
  }
  return verdicts;
}

/** The findings that are open on these same changes, on whichever base they were raised. */
export async function objectionsAsRebased(
  collected: Collected,
  past: PastReviews,
): Promise<Objection[]> {
  const objections: Objection[] = [];
  for (const [change, evidence] of await evidenceFor(collected.changes, collected, past)) {
    const texts = await textsOf(change, collected.reader);
    if (texts) objections.push(...(await objectionsOnAnyBase(texts, evidence)));
  }
  return objections;
}
