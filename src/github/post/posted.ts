// What Clonst has already posted to a pull request.
// Anyone can type a marker, so a comment counts only where the logged-in account wrote it.

import * as z from "zod";
import { type PullAddress, pullPath, repositoryPath } from "../address.ts";
import { isRateLimited } from "../failures.ts";
import { ask, askAll, contentOf, send } from "../gh.ts";
import { type MarkedText, readMarked, SUMMARY_MARKER } from "./markers.ts";

export interface PostedComment extends MarkedText {
  commentId: number;
  path: string;
  /** Where GitHub shows it now. Null once that code has changed. */
  line: number | null;
}

export interface PostedSummary {
  commentId: number;
  body: string;
}

const accountSchema = z.object({ login: z.string() });
const viewerSchema = z.object({ data: z.object({ viewer: accountSchema }) });
const commentSchema = z.object({
  id: z.number(),
  body: z.string().default(""),
  user: accountSchema.nullable(),
});
const lineCommentSchema = commentSchema.extend({
  path: z.string(),
  line: z.number().nullable().default(null),
  in_reply_to_id: z.number().nullish(),
});

export async function ownLogin(host: string): Promise<string> {
  const request = { host, path: "user" };
  const reply = await send(request);
  const isApp = reply.status === 403 && !isRateLimited(reply);
  if (!isApp) return contentOf(request, reply, accountSchema).login;
  // The token of a workflow or an app has no user, and only GraphQL tells its name.
  const body = { query: "{ viewer { login } }" };
  const { data } = await ask({ host, method: "POST", path: "graphql", body }, viewerSchema);
  return data.viewer.login.replace(/(?:\[bot\])?$/, "[bot]");
}

export async function postedComments(pull: PullAddress, login: string): Promise<PostedComment[]> {
  const request = { host: pull.host, path: `${pullPath(pull)}/comments` };
  const comments = await askAll(request, lineCommentSchema);
  return comments.flatMap(({ id, body, user, path, line, in_reply_to_id }) => {
    const marked = user?.login === login && !in_reply_to_id ? readMarked(body) : null;
    return marked ? { ...marked, commentId: id, path, line } : [];
  });
}

export const conversationPath = (pull: PullAddress): string =>
  `${repositoryPath(pull)}/issues/${pull.number}/comments`;

export async function postedSummary(
  pull: PullAddress,
  login: string,
): Promise<PostedSummary | null> {
  const comments = await askAll({ host: pull.host, path: conversationPath(pull) }, commentSchema);
  const own = comments.find(
    ({ user, body }) => user?.login === login && body.startsWith(SUMMARY_MARKER),
  );
  return own ? { commentId: own.id, body: own.body } : null;
}
