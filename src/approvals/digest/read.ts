import type { StoredText } from "../../api/subject.ts";
import { goalOf, stateOf } from "../../ledger/describe.ts";
import { needsUser } from "../../ledger/next-step.ts";
import { openFindings, type Review } from "../../ledger/state.ts";
import { loadConfig } from "../../settings/load.ts";
import { isReviewLocked, unfinishedRounds } from "../../store/activity.ts";
import { unlessMissing, openBlobs } from "../../store/blobs.ts";
import { type Home, journalPath } from "../../store/home.ts";
import { stampOf } from "../../store/notes.ts";
import { recentReviews, touchedFile } from "../../store/recent.ts";
import { pathWithin, realPathOrNull } from "../../subject/paths.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";
import { byPath } from "../chain.ts";
import { recordOf } from "../record.ts";
import type { ReviewDigest, StampedDigest } from "./cache.ts";
import type { Project } from "./project.ts";

const LOOK_BACK = 100;
const MOST_FILES_OF_A_PLAN = 10;
/** For a quota that did not say when it is back. */
const QUOTA_GUESS_MS = 3_600_000;

function latest(
  reviews: Iterable<Review>,
  isLast: (review: Review) => boolean = () => false,
): Review[] {
  const taken: Review[] = [];
  for (const review of reviews) if (taken.push(review) === LOOK_BACK || isLast(review)) break;
  return taken;
}

/** Another worktree holds other work. */
function belongsTo({ root }: Project, { lastAttempt, folder }: Review): boolean {
  const origin = lastAttempt?.snapshot.origin;
  return origin?.repository
    ? origin.root === root
    : pathWithin(root, realPathOrNull(folder) ?? folder) !== null;
}

function textsOf(home: Home, { threadId, rounds }: Review): StoredText[] {
  const filesOf = (key: string): StoredText[] => {
    const snapshot = unlessMissing(() => loadSnapshot(openBlobs(home, threadId), key));
    return snapshot?.files.flatMap(({ after }) => after ?? []) ?? [];
  };
  return rounds.flatMap(({ attempt: { settings, snapshot } }) => [
    ...(settings.content ? [settings.content] : []),
    ...(settings.target?.scope === "files" && snapshot.files <= MOST_FILES_OF_A_PLAN
      ? filesOf(snapshot.key)
      : []),
  ]);
}

function summarize(home: Home, review: Review): ReviewDigest {
  const { threadId, settings, running, closed, rounds, failure } = review;
  const state = stateOf(review, running !== null && isReviewLocked(home, threadId));
  const awaitsUser = !closed && !running && rounds.length > 0 && needsUser(review);
  const words: Record<string, string> = {
    running: "running",
    interrupted: "interrupted",
    failed: `failed: ${failure?.kind}`,
    continue: `open findings: ${openFindings(review).length}`,
  };
  return {
    threadId,
    updatedAt: Date.parse(review.updatedAt),
    unfinished: awaitsUser ? "awaits the user" : (words[state] ?? null),
    isHeld: awaitsUser || state === "running",
    goal: goalOf(review),
    isOfText: settings.content !== null || settings.target?.scope === "files",
    texts: textsOf(home, review),
  };
}

const tellsQuota = ({ failure, running }: Review): boolean =>
  failure ? failure.kind === "quota_exhausted" : !running;

/** Quota belongs to the account, so the latest review of any project tells. */
function quotaBackAt(review: Review | undefined): number {
  if (review?.failure?.kind !== "quota_exhausted") return 0;
  return Date.parse(review.failure.retry_at ?? "") || Date.parse(review.updatedAt) + QUOTA_GUESS_MS;
}

export function readDigest(home: Home, project: Project): StampedDigest {
  const { root, repository } = project;
  const stamped = (path: string): [string, string | null] => [path, stampOf(path)];
  // Stamped before they are read. Every submission adds to the index, and a round that ends lowers its flag.
  const signals = [home.config, touchedFile(home), unfinishedRounds.folder(home)].map(stamped);
  const nearby = latest(recentReviews(home, { repository, folder: root }));
  const anywhere = latest(recentReviews(home), tellsQuota);
  const { deny_read, exclude } = loadConfig(home).config;
  return {
    reviews: nearby
      .filter((review) => belongsTo(project, review))
      .map((review) => summarize(home, review)),
    records:
      repository === null
        ? []
        : [...byPath(nearby.map((review) => recordOf(home, review, repository)))],
    quotaBackAt: quotaBackAt(anywhere.at(-1)),
    patterns: { deny_read, exclude },
    sources: [
      ...signals,
      ...[...nearby, ...anywhere].map(({ threadId }) => stamped(journalPath(home, threadId))),
    ],
  };
}
