import { toClonstError } from "../api/error.ts";
import type { Review } from "../ledger/state.ts";
import { errorResult } from "../mcp/error-result.ts";
import { toolResult } from "../mcp/result/status.ts";
import { reportPaths, storedResult } from "../round/deliver.ts";
import type { Home } from "../store/home.ts";
import { jsonText } from "./output.ts";

export type DocumentFormat = "markdown" | "html" | "json" | "sarif";

/** An earlier round's approval must not stand for a submission that has no answer. */
async function latestResult(home: Home, review: Review): Promise<unknown> {
  if (review.rounds.length > 0 && !review.running && !review.failure && !review.closed) {
    return toolResult(storedResult(home, review));
  }
  const { reviewStatus } = await import("../history/status.ts");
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
      return (await import("../report/markdown.ts")).renderMarkdown(
        review,
        reportPaths(home, review),
      );
    case "html":
      return (await import("../report/html/page.ts")).renderHtml(review, reportPaths(home, review));
    case "sarif":
      return (await import("../report/sarif.ts")).renderSarif(review);
    case "json":
      return `${jsonText(await latestResult(home, review))}\n`;
  }
}
