import { type Post, postReview } from "../../github/post/post.ts";
import { findHome } from "../../store/home.ts";
import { counted } from "../../text/counted.ts";
import { printable } from "../../text/printable.ts";
import { shortIds } from "../ids.ts";
import { jsonText, notify, paint, print } from "../output.ts";
import { oneLine } from "../text.ts";
import { chooseReviewAndPull } from "./choose.ts";

export interface PostOptions {
  pr?: string;
  dryRun?: boolean;
  format: "text" | "json";
}

function asJson({ url, commit, added, marked, summary }: Post): object {
  return {
    pull_request: url,
    commit,
    added: added.map(({ id, path, line, body }) => ({ id, file: path, line, body })),
    marked: marked.map(({ comment, state, body }) => ({ id: comment.marker.id, state, body })),
    summary,
  };
}

function showBodies({ added, marked, summary }: Post): void {
  const { dim } = paint(process.stdout);
  const show = (heading: string, body: string): void =>
    print(`${dim(oneLine(`--- ${heading} ---`))}\n${printable(body)}\n\n`);
  for (const { path, line, body } of added) show(`a new comment on ${path}:${line}`, body);
  for (const { comment, state, body } of marked) {
    show(`the comment on ${comment.marker.id}, now ${state}`, body);
  }
  show(`the summary, ${summary.action}`, summary.body);
}

function tally({ added, marked, summary }: Post): string {
  const parts = [counted(added.length, "new comment")];
  for (const { comment, state } of marked) parts.push(`${comment.marker.id} marked ${state}`);
  return oneLine(`${parts.join(", ")}, summary ${summary.action}`);
}

export async function runPost(id: string | undefined, options: PostOptions): Promise<void> {
  const { pr, dryRun = false, format } = options;
  const home = findHome();
  const { review, address } = await chooseReviewAndPull(home, { id, pr });
  const post = await postReview({ home, review, address, dryRun });
  if (format === "json") {
    const status = dryRun ? "dry_run" : "ok";
    return print(jsonText({ status, thread_id: review.threadId, ...asJson(post) }));
  }
  const what = `review ${shortIds(home)(review.threadId)} to ${post.url}: ${tally(post)}.`;
  if (!dryRun) return print(`Posted ${what}`);
  showBodies(post);
  notify(`Nothing was posted. Without --dry-run, this posts ${what}`);
}
