// The only requests that change anything on GitHub.

import * as z from "zod";
import { counted } from "../../text/counted.ts";
import { type PullAddress, pullPath, repositoryPath } from "../address.ts";
import { isRateLimited, reasonIn } from "../failures.ts";
import { ask, contentOf, type Request, send } from "../gh.ts";
import type { Pull } from "../pull.ts";
import type { Mark, NewComment } from "./plan.ts";
import { conversationPath, type PostedSummary } from "./posted.ts";

/** GitHub times out on a review with many more. */
const COMMENTS_IN_A_REVIEW = 50;
const OUTSIDE_THE_DIFF = /\b(?:line|path|position|diff)\b/i;
const createdSchema = z.object({ id: z.number() });

/** Gives the comments whose line GitHub refused. */
async function addReview(pull: Pull, comments: readonly NewComment[]): Promise<NewComment[]> {
  const request: Request = {
    host: pull.host,
    method: "POST",
    path: `${pullPath(pull)}/reviews`,
    body: {
      commit_id: pull.head,
      // To approve or to request changes is the user's own act.
      event: "COMMENT",
      body: `${counted(comments.length, "new comment")} from Clonst. Its summary has the outcome.`,
      comments: comments.map(({ path, line, body }) => ({ path, line, side: "RIGHT", body })),
    },
  };
  const reply = await send(request);
  const refusesLine =
    reply.status === 422 && !isRateLimited(reply) && OUTSIDE_THE_DIFF.test(reasonIn(reply));
  if (!refusesLine) {
    contentOf(request, reply, createdSchema);
    return [];
  }
  if (comments.length === 1) return [...comments];
  // GitHub does not say which line it means.
  const half = Math.ceil(comments.length / 2);
  const refused = await addReview(pull, comments.slice(0, half));
  return [...refused, ...(await addReview(pull, comments.slice(half)))];
}

/** Gives those that GitHub took. */
export async function addComments(
  pull: Pull,
  comments: readonly NewComment[],
): Promise<NewComment[]> {
  const refused: NewComment[] = [];
  for (let at = 0; at < comments.length; at += COMMENTS_IN_A_REVIEW) {
    refused.push(...(await addReview(pull, comments.slice(at, at + COMMENTS_IN_A_REVIEW))));
  }
  return comments.filter((comment) => !refused.includes(comment));
}

export async function markComment(pull: PullAddress, { comment, body }: Mark): Promise<void> {
  const path = `${repositoryPath(pull)}/pulls/comments/${comment.commentId}`;
  await ask({ host: pull.host, method: "PATCH", path, body: { body } }, createdSchema);
}

export async function writeSummary(
  pull: PullAddress,
  earlier: PostedSummary | null,
  body: string,
): Promise<void> {
  const place: Pick<Request, "method" | "path"> = earlier
    ? { method: "PATCH", path: `${repositoryPath(pull)}/issues/comments/${earlier.commentId}` }
    : { method: "POST", path: conversationPath(pull) };
  await ask({ host: pull.host, ...place, body: { body } }, createdSchema);
}
