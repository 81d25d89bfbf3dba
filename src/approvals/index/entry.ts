// What the index keeps of one review.

import type { StoredText } from "../../api/subject.ts";
import { goalOf, stateOf } from "../../ledger/describe.ts";
import { needsUser } from "../../ledger/next-step.ts";
import { openFindings, type Review } from "../../ledger/state.ts";
import { openBlobs, unlessMissing } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";
import type { ReviewRecord } from "../record.ts";
import { startOfLastRound } from "../repository/known.ts";
import { ABSENT } from "../versions.ts";
import {
  approvedPathKey,
  disputedPathKey,
  disputedTextKey,
  mentionKey,
  newTextKey,
  objectionKey,
} from "./keys.ts";

export type Unfinished = { goal: string | null } & (
  | { kind: "in_round" | "interrupted" | "awaits_user" }
  | { kind: "failed"; error: string }
  | { kind: "open_findings"; count: number }
);

export interface IndexEntry {
  threadId: string;
  /** Of the journal, taken before it was read. */
  stamp: string;
  keys: string[];
  updatedAt: number;
  /** The worktree that it reviews. Null outside git, and for pasted text. */
  worktree: string | null;
  /** When its last round began, and which path its repository had then. */
  startedAt: number;
  repository: string | null;
  /** The commits that its rounds compared with. Newest first. */
  bases: string[];
  /** Where the author was working. */
  folder: string;
  unfinished: Unfinished | null;
  /** The texts that may be a plan, as reviewers answered them. Null for a review of a change. */
  texts: StoredText[] | null;
  /** When the account has quota again: 0 if it has. Null where this review cannot tell. */
  quotaBackAt: number | null;
}

const MOST_FILES_OF_A_PLAN = 10;
/** For a quota that did not say when it is back. */
const QUOTA_GUESS_MS = 3_600_000;

/** A stamp that no journal has, so that the entry is made anew each time. */
const NEVER_CURRENT = "";

/** `stamp` is the journal's from before it was read, or null for an entry to be made anew. */
export function entryOf(home: Home, record: ReviewRecord, stamp: string | null): IndexEntry {
  const { review } = record;
  // A snapshot can be restored without any change to the journal, and its findings with it.
  const lacksFindings = record.lostRounds.length > 0 && review.findings.length > 0;
  const origin = review.lastAttempt?.snapshot.origin;
  const bases = review.rounds
    .toReversed()
    .flatMap(({ attempt }) => attempt.snapshot.origin?.base ?? []);
  return {
    threadId: review.threadId,
    stamp: stamp === null || lacksFindings ? NEVER_CURRENT : stamp,
    keys: keysOf(record),
    updatedAt: Date.parse(review.updatedAt),
    worktree: origin?.repository ? origin.root : null,
    startedAt: startOfLastRound(review),
    repository: origin?.repository ?? null,
    bases: [...new Set(bases)],
    folder: review.folder,
    unfinished: whatIsUnfinished(review),
    texts: planTextsOf(home, review),
    quotaBackAt: quotaBackAt(review),
  };
}

function keysOf({ versions }: ReviewRecord): string[] {
  const keys = new Set<string>();
  for (const { file, objections, lifted, approvedFrom } of versions.values()) {
    keys.add(mentionKey(file));
    if (objections.size > 0) keys.add(objectionKey(file)).add(disputedPathKey(file));
    if (objections.size + lifted.size > 0) keys.add(disputedTextKey(file));
    if (approvedFrom.has(ABSENT)) keys.add(newTextKey(file));
    if (approvedFrom.size > 0) keys.add(approvedPathKey(file));
  }
  return [...keys];
}

function whatIsUnfinished(review: Review): Unfinished | null {
  const goal = goalOf(review);
  // A crash changes no file, so the reader of the index must ask whether the round still runs.
  if (review.running) return { kind: "in_round", goal };
  if (review.closed) return null;
  if (review.rounds.length > 0 && needsUser(review)) return { kind: "awaits_user", goal };
  switch (stateOf(review, false)) {
    case "interrupted":
      return { kind: "interrupted", goal };
    case "failed":
      return { kind: "failed", error: review.failure?.kind ?? "", goal };
    case "continue":
      return { kind: "open_findings", count: openFindings(review).length, goal };
    default:
      return null;
  }
}

function planTextsOf(home: Home, review: Review): StoredText[] | null {
  const { content, target } = review.settings;
  if (content === null && target?.scope !== "files") return null;
  const blobs = openBlobs(home, review.threadId);
  const texts: StoredText[] = [];
  for (const { attempt } of review.rounds) {
    const { settings, snapshot } = attempt;
    if (settings.content) texts.push(settings.content);
    if (settings.target?.scope !== "files" || snapshot.files > MOST_FILES_OF_A_PLAN) continue;
    const files = unlessMissing(() => loadSnapshot(blobs, snapshot.key))?.files ?? [];
    for (const { after } of files) {
      if (after) texts.push({ hash: after.hash, blob: after.blob });
    }
  }
  return texts;
}

function quotaBackAt({ failure, running, updatedAt }: Review): number | null {
  if (!failure) return running ? null : 0;
  if (failure.kind !== "quota_exhausted") return null;
  return Date.parse(failure.retry_at ?? "") || Date.parse(updatedAt) + QUOTA_GUESS_MS;
}
