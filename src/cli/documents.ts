import { toClonstError } from "../api/error.ts";
import { reviewStatus } from "../history/status.ts";
import type { Review } from "../ledger/state.ts";
import { errorResult } from "../mcp/error-result.ts";
import { toolResult } from "../mcp/result/status.ts";
import { renderHtml } from "../report/html/page.ts";
import { renderMarkdown } from "../report/markdown.ts";
import { renderSarif } from "../report/sarif.ts";
import { reportPaths, storedResult } from "../round/deliver.ts";
import type { Home } from "../store/home.ts";
import { jsonText } from "./output.ts";

export type DocumentFormat = "markdown" | "html" | "json" | "sarif";

/** An earlier round's approval must not stand for a submission that has no answer. */
async function latestResult(home: Home, review: Review): Promise<unknown> {
  const { rounds, running, failure, closed } = review;
  const isAnswered = rounds.length > 0 && !running && !failure && !closed;
  if (isAnswered) return toolResult(storedResult(home, review));
  const query = { threadId: review.threadId, waitSeconds: 0, cancel: false, markCollected: false };
  try {
    return toolResult(await reviewStatus(query, { home }));
  } catch (error) {
    return errorResult(toClonstError(error));
  }
}

export async function renderDocument(
  home: Home,
  review: Review,
  format: DocumentFormat,
): Promise<string> {
  switch (format) {
    case "markdown":
      return renderMarkdown(review, reportPaths(home, review));
    case "html":
      return renderHtml(review, reportPaths(home, review));
    case "sarif":
      return renderSarif(review);
    case "json":
      return `${jsonText(await latestResult(home, review))}\n`;
  }
}
