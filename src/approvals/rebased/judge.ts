// Looks again at uncovered files, in case a rebase, a merge or a cherry-pick has carried them here.

import type { Collected } from "../../subject/changes/collect.ts";
import type { Change, Reader } from "../../subject/changes/sides.ts";
import { isRegular } from "../../subject/disk.ts";
import { describeObjection } from "../chain.ts";
import type { PastReviews } from "../past-reviews.ts";
import type { Verdict } from "../verdicts.ts";
import { ABSENT, versionOf } from "../versions.ts";
import { earlierBasesOf } from "./earlier-bases.ts";
import { type Evidence, proveRebased, type TextChange } from "./proof.ts";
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

/** Holds only the changes about which it has learnt something. */
export async function judgeAsRebased(
  changes: readonly Change[],
  { reader, source }: Collected,
  past: PastReviews,
): Promise<Map<Change, Verdict>> {
  const verdicts = new Map<Change, Verdict>();
  const { repository } = reader;
  const { base } = source.origin;
  if (!repository || base === null) return verdicts;
  const bases = await earlierBasesOf(changes.map(pathInBase), { past, repository, base });
  for (const change of changes) {
    const earlierBases = bases.get(pathInBase(change)) ?? [];
    const evidence = { past, repository: repository.repository, earlierBases };
    const verdict = await judge(change, reader, evidence);
    if (verdict) verdicts.set(change, verdict);
  }
  return verdicts;
}
