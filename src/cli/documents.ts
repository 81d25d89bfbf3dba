import type { Review } from "../review/state.ts";
import { reportPaths, storedResult } from "../round/deliver.ts";
import type { Home } from "../store/home.ts";
import { jsonText } from "./output.ts";

export type DocumentFormat = "markdown" | "html" | "json" | "sarif";

export async function renderDocument(home: Home, review: Review, format: DocumentFormat): Promise<string> {
  switch (format) {
    case "markdown":
      return (await import("../report/markdown.ts")).renderMarkdown(review, reportPaths(home, review));
    case "html":
      return (await import("../report/html.ts")).renderHtml(review, reportPaths(home, review));
    case "sarif":
      return (await import("../report/sarif.ts")).renderSarif(review);
    case "json":
      return `${jsonText(storedResult(home, review))}\n`;
  }
}
