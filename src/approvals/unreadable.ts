// A review that cannot be read may hold an open finding, so it must not be passed over.

import { existsSync, readFileSync } from "node:fs";
import { toClonstError } from "../api/error.ts";
import { openFindings, type Review } from "../ledger/state.ts";
import { type Home, journalPath, rawFolder } from "../store/home.ts";
import { Journal } from "../store/journal.ts";
import { entriesOf } from "../store/lock.ts";
import { isRecord, parseJson } from "../text/json.ts";
import { isOpenAfter } from "./objections.ts";
import { recordOf, type ReviewRecord } from "./record.ts";

export interface UnreadableReview {
  threadId: string;
  problem: string;
  /** The repositories that it is known to be about. Null where it may be about any. */
  repositories: string[] | null;
}

export interface StoredReview {
  /** Null for a journal that is unreadable, empty, gone or another program's. */
  record: ReviewRecord | null;
  unreadable: UnreadableReview | null;
}

/** `inHand` is that review, where the caller has read its journal already. */
export function readStoredReview(home: Home, threadId: string, inHand?: Review): StoredReview {
  try {
    const review = inHand ?? new Journal(home, threadId).found;
    if (!review) return { record: null, unreadable: lostEvents(home, threadId) };
    const record = recordOf(home, review);
    return { record, unreadable: lostFindings(home, record) };
  } catch (error) {
    const text = journalText(home, threadId);
    if (isOfAnotherProgram(text)) return { record: null, unreadable: null };
    const problem = toClonstError(error).message;
    return { record: null, unreadable: { threadId, problem, repositories: repositoriesIn(text) } };
  }
}

/** A kill can leave an empty journal, but never one whose reviewer has already worked. */
function lostEvents(home: Home, threadId: string): UnreadableReview | null {
  const path = journalPath(home, threadId);
  const hadTurns = entriesOf(rawFolder(home, threadId)).some((name) => name.startsWith("turn-"));
  if (!hadTurns || !existsSync(path)) return null;
  return { threadId, problem: `${path} has lost its events.`, repositories: null };
}

/** Without its snapshot, nobody can tell which versions an open finding is about. */
function lostFindings(home: Home, { review, lostRounds }: ReviewRecord): UnreadableReview | null {
  const rounds = lostRounds.filter((round) =>
    openFindings(review).some((finding) => isOpenAfter(review, finding, round)),
  );
  if (rounds.length === 0) return null;
  const folder = rawFolder(home, review.threadId);
  return {
    threadId: review.threadId,
    problem: `It has an open finding, and a snapshot in ${folder} is missing or was altered.`,
    repositories: rounds.flatMap(({ attempt }) => attempt.snapshot.origin?.repository ?? []),
  };
}

function journalText(home: Home, threadId: string): string {
  try {
    return readFileSync(journalPath(home, threadId), "utf8");
  } catch {
    return "";
  }
}

/** Each line of ours names its format under the key `clonst`. */
function isOfAnotherProgram(text: string): boolean {
  const lines = text.trim().split("\n").map(parseJson);
  return lines.every((line) => isRecord(line) && !("clonst" in line));
}

/** Each round names its repository, or has no origin. Damaged lines are searched too. */
function repositoriesIn(text: string): string[] | null {
  const origins = [...text.matchAll(/"origin":null|"repository":(null|"(?:[^"\\\n]|\\.)*")/g)];
  if (origins.length === 0) return null;
  return origins
    .map((match) => parseJson(match[1] ?? "null"))
    .filter((repository) => typeof repository === "string");
}
