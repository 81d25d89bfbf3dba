import { toClonstError } from "../api/error.ts";
import { reviewStatus } from "../history/status.ts";
import type { Review } from "../ledger/state.ts";
import { errorResult } from "../mcp/error-result.ts";
import { toolResult } from "../mcp/result/status.ts";
import { renderHtml } from "../report/html/page.ts";
import { closedPointsOf } from "../report/json.ts";
import { renderSarif } from "../report/sarif.ts";
import { markdownReport, reportPaths, storedResult } from "../round/deliver.ts";
import { EXTENTS, loadEvidence } from "../round/evidence/load.ts";
import { withoutCredentials } from "../round/evidence/without-credentials.ts";
import type { Home } from "../store/home.ts";
import { jsonText } from "./output.ts";

export type DocumentFormat = "markdown" | "html" | "json" | "sarif" | "comment";

/** An earlier round's approval must not stand for a submission that has no answer. */
async function latestResult(home: Home, review: Review): Promise<object> {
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
      return markdownReport(home, review);
    case "html":
      return renderHtml(
        await withoutCredentials(review),
        reportPaths(home, review),
        loadEvidence(home, review, EXTENTS.html),
      );
    case "sarif":
      return renderSarif(await withoutCredentials(review));
    case "comment":
      return (await import("./post/comment.ts")).renderComment(home, review);
    case "json":
      return `${jsonText({ ...(await latestResult(home, review)), ...closedPointsOf(review) })}\n`;
  }
}
