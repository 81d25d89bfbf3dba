// Publishes a review. GitHub alone knows what is posted, so a post that failed half-way is simply run again.

import { join } from "node:path";
import { ClonstError, invalidInput } from "../../api/error.ts";
import { advice, tryAgain } from "../../api/hints.ts";
import type { Review } from "../../ledger/state.ts";
import { type Digest, digestOf, type PublicPoint } from "../../report/comment/digest.ts";
import { pointComment } from "../../report/comment/point.ts";
import { type LineComment, summaryComment } from "../../report/comment/summary.ts";
import { openBlobs, unlessMissing } from "../../store/blobs.ts";
import type { Home } from "../../store/home.ts";
import { acquireLock } from "../../store/lock.ts";
import { loadSnapshot } from "../../subject/snapshot.ts";
import { type PullAddress, pullUrl } from "../address.ts";
import { mirrorOf } from "../mirror.ts";
import { publicTextFor } from "../public-text.ts";
import { type Pull, readPull } from "../pull.ts";
import { reviewedPullUrl } from "../reviews.ts";
import { readDiff } from "./diff.ts";
import { SUMMARY_MARKER } from "./markers.ts";
import { type Mark, type NewComment, type Plan, planPost, type Situation } from "./plan.ts";
import {
  ownLogin,
  type PostedComment,
  postedComments,
  type PostedSummary,
  postedSummary,
} from "./posted.ts";
import { checkHead, type Coverage } from "./same-head.ts";
import { addComments, markComment, writeSummary } from "./write.ts";

export interface Post {
  url: string;
  commit: string;
  added: NewComment[];
  marked: Mark[];
  summary: { action: "created" | "updated" | "unchanged"; body: string };
}

interface Order {
  home: Home;
  review: Review;
  address: PullAddress;
  dryRun: boolean;
}

interface Reading {
  pull: Pull;
  login: string;
  situation: Situation;
}

interface Written {
  added: NewComment[];
  comments: Map<string, LineComment>;
}

const LOCK_WAIT_MS = 120_000;

/** Throws unless the review is of the pull request's head. */
async function coverageOf({ home, review }: Order, pull: Pull): Promise<Coverage> {
  const key = review.rounds.at(-1)?.attempt.snapshot.key;
  const blobs = openBlobs(home, review.threadId);
  const snapshot = key === undefined ? null : unlessMissing(() => loadSnapshot(blobs, key));
  const source = snapshot?.source;
  if (!snapshot || !source?.origin.repository) {
    throw invalidInput(
      "This review has no finished round on a repository's files, so it belongs to no pull request.",
      advice("`clonst report --format comment` prints any review as a comment."),
    );
  }
  const commits = [pull.mergeBase, pull.head];
  const mirrorRoot = await mirrorOf(home, pull, { commits, clone: source.origin.repository });
  return checkHead(snapshot, source, { pull, mirrorRoot });
}

const commentUrl = (pull: Pull, { commentId }: PostedComment): string =>
  `${pullUrl(pull)}#discussion_r${commentId}`;

function lineComments(pull: Pull, situation: Situation): Map<string, LineComment> {
  const { matches } = planPost(situation);
  const comments = new Map<string, LineComment>();
  for (const point of situation.points) {
    const comment = matches.get(point.id);
    if (!comment) continue;
    const hasItsWords = comment.words.trim() === pointComment(point).trim();
    comments.set(point.id, { url: commentUrl(pull, comment), hasItsWords });
  }
  return comments;
}

async function writeComments({ pull, login, situation }: Reading, plan: Plan): Promise<Written> {
  const added = await addComments(pull, plan.additions);
  for (const mark of plan.marks) await markComment(pull, mark);
  // The summary links to the new comments, whose ids only a fresh list tells.
  const posted = added.length > 0 ? await postedComments(pull, login) : situation.posted;
  return { added, comments: lineComments(pull, { ...situation, posted }) };
}

function rehearseComments({ pull, situation }: Reading, { additions }: Plan): Written {
  const comments = lineComments(pull, situation);
  const url = `${pullUrl(pull)}/files`;
  for (const { id } of additions) comments.set(id, { url, hasItsWords: true });
  return { added: additions, comments };
}

function summaryAction(earlier: PostedSummary | null, body: string): Post["summary"]["action"] {
  if (earlier === null) return "created";
  return earlier.body.trimEnd() === body ? "unchanged" : "updated";
}

/** A review of the user's own work may have closed a point on a file that was never pushed. */
function withoutUnpushed(
  digest: Digest,
  published: ReadonlySet<string>,
  comments: Written["comments"],
): Digest {
  function isPublic({ id, status, source }: PublicPoint): boolean {
    if (status === "open" || comments.has(id)) return true;
    return source.file === null || published.has(source.file);
  }
  return { ...digest, points: digest.points.filter(isPublic) };
}

async function publish(order: Order): Promise<Post> {
  const { home, review, dryRun } = order;
  const pull = await readPull(order.address);
  const { changed, published, uncovered } = await coverageOf(order, pull);
  const makePublic = publicTextFor(home, review);
  const digest = await digestOf(review, makePublic, changed);
  const login = await ownLogin(pull.host);
  const earlier = await postedSummary(pull, login);
  const posted = await postedComments(pull, login);
  const diff = await readDiff(pull);
  const situation = { threadId: review.threadId, points: digest.points, posted, diff };
  const reading = { pull, login, situation };

  const plan = planPost(situation);
  const { added, comments } = dryRun
    ? rehearseComments(reading, plan)
    : await writeComments(reading, plan);
  const shown = reviewedPullUrl(review) ? digest : withoutUnpushed(digest, published, comments);
  const text = summaryComment(shown, {
    commit: pull.head,
    comments,
    uncovered: await Promise.all(uncovered.map(makePublic)),
    unsettled: plan.unsettled.map((comment) => commentUrl(pull, comment)),
  });
  const body = `${SUMMARY_MARKER}\n${text.trimEnd()}`;
  const action = summaryAction(earlier, body);
  if (!dryRun && action !== "unchanged") await writeSummary(pull, earlier, body);
  const summary = { action, body };
  return { url: pullUrl(pull), commit: pull.head, added, marked: plan.marks, summary };
}

export async function postReview(order: Order): Promise<Post> {
  // Two posts at once would each find a comment missing, and both add it.
  const lock = await acquireLock(join(order.home.logs, "pulls"), "post", { waitMs: LOCK_WAIT_MS });
  if (lock === null) {
    throw new ClonstError("busy", "Another `clonst post` is still running.", { hint: tryAgain() });
  }
  try {
    return await publish(order);
  } finally {
    lock.release();
  }
}
