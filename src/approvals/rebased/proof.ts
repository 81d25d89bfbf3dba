// Proves that a change is an approved one on a newer base.
//
// The change is carried back to an earlier base. If that gives, byte for byte, a version that was
// approved from there, then each line of the file was either reviewed or is in the new base.

import { MODE } from "../../subject/disk.ts";
import type { Approval } from "../approval.ts";
import { eachStartOf, type History } from "../chain.ts";
import type { Objection } from "../objections.ts";
import type { PastReviews } from "../past-reviews.ts";
import { ABSENT, type FileVersion, versionId, versionOf } from "../versions.ts";
import { carryChange } from "./carry.ts";
import { type FileText, fileText } from "./text.ts";

type Version = FileText & { mode: string };

/** A change to one file. In a rename, the two paths differ. */
export interface TextChange {
  before: Version;
  after: Version;
}

export interface Evidence {
  past: PastReviews;
  repository: string;
  /** The versions of the file in the commits that its reviews started from. */
  earlierBases: readonly FileText[];
}

/** How often a file may have been rebased and then edited and approved again. */
const MOST_REBASES = 4;

const fileOf = (version: Version, { repository }: Evidence): FileVersion => ({
  repository,
  path: version.path,
  version: versionOf(version),
});

/** Where the change leaves the mode alone, the new base may have brought it. */
function earlierModes({ before, after }: TextChange): { before: string; after: string }[] {
  if (before.mode !== after.mode) return [{ before: before.mode, after: after.mode }];
  return [MODE.file, MODE.executable].map((mode) => ({ before: mode, after: mode }));
}

/** The same change, on each earlier base that takes it without a conflict. */
function carriedBack(change: TextChange, { earlierBases }: Evidence): TextChange[] {
  const { before, after } = change;
  return earlierBases.flatMap((base) => {
    const text = carryChange({ before: before.text, after: after.text }, base.text);
    if (text === null) return [];
    const carried = fileText(before.path === after.path ? base.path : after.path, text);
    return earlierModes(change).map((modes) => ({
      before: { ...base, mode: modes.before },
      after: { ...carried, mode: modes.after },
    }));
  });
}

/** On an earlier base, only the changed file itself is known. */
function historyFrom(before: Version, { past }: Evidence): History {
  return {
    past,
    isInBase: ({ path, version }) =>
      Promise.resolve(path === before.path && version === versionOf(before)),
  };
}

/** A review of whole files does not count here: it approved a text, and no change to it. */
async function approvalsOfStep(
  history: History,
  file: FileVersion,
  from: string,
): Promise<Approval[] | null> {
  for await (const { version, approvals } of eachStartOf(history, file)) {
    if (version === from) return approvals;
  }
  return null;
}

async function approvalsOf(change: TextChange, evidence: Evidence): Promise<Approval[] | null> {
  const before = fileOf(change.before, evidence);
  const after = fileOf(change.after, evidence);
  const history = historyFrom(change.before, evidence);
  if (before.path === after.path) return approvalsOfStep(history, after, before.version);
  const addition = await approvalsOfStep(history, after, ABSENT);
  const deletion = await approvalsOfStep(history, { ...before, version: ABSENT }, before.version);
  return addition && deletion && [...addition, ...deletion];
}

/** For a change that was rebased, and then edited and approved further. */
async function proveFirstPart(
  { before, after }: TextChange,
  evidence: Evidence,
  rebasesLeft: number,
): Promise<Approval[] | null> {
  if (rebasesLeft === 0 || before.path !== after.path) return null;
  const history = historyFrom(before, evidence);
  for await (const { version, approvals } of eachStartOf(history, fileOf(after, evidence))) {
    const middle = evidence.earlierBases
      .map((base) => ({ ...base, mode: after.mode }))
      .find((base) => base.path === after.path && versionOf(base) === version);
    if (!middle) continue;
    const outcome = await proveRebased({ before, after: middle }, evidence, rebasesLeft - 1);
    if (outcome && "approvals" in outcome) return [...outcome.approvals, ...approvals];
  }
  return null;
}

/** The change as it is, and on each earlier base. */
function formsOf(change: TextChange, evidence: Evidence): TextChange[] {
  const forms = [change, ...carriedBack(change, evidence)];
  const byStart = new Map(forms.map((form) => [versionId(fileOf(form.before, evidence)), form]));
  return [...byStart.values()];
}

const objectionsToAny = (forms: readonly TextChange[], evidence: Evidence): Promise<Objection[]> =>
  evidence.past.objectionsTo(...forms.map(({ after }) => fileOf(after, evidence)));

export const objectionsOnAnyBase = (change: TextChange, evidence: Evidence): Promise<Objection[]> =>
  objectionsToAny(formsOf(change, evidence), evidence);

/** Null where nothing is known. A finding on the change counts on whichever base it was raised. */
export async function proveRebased(
  change: TextChange,
  evidence: Evidence,
  rebasesLeft = MOST_REBASES,
): Promise<{ approvals: Approval[] } | { objection: Objection } | null> {
  const forms = formsOf(change, evidence);
  const [objection] = await objectionsToAny(forms, evidence);
  if (objection) return { objection };
  for (const form of forms) {
    const approvals =
      (await approvalsOf(form, evidence)) ?? (await proveFirstPart(form, evidence, rebasesLeft));
    if (approvals) return { approvals };
  }
  return null;
}
