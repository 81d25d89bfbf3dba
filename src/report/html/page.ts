import { createHash } from "node:crypto";
import { goalOf } from "../../ledger/describe.ts";
import type { Review } from "../../ledger/state.ts";
import { type Evidence, NO_EVIDENCE } from "../evidence.ts";
import { orderedFindings, tally } from "../ledger.ts";
import { CAVEAT, headlineOf, outcomeOf } from "../outcome.ts";
import type { ReportPaths } from "../passage.ts";
import { chaptersOf } from "../rounds/chapters.ts";
import { toldOnce } from "../rounds/only-once.ts";
import { pointPart, questionPart } from "./cards.ts";
import { section } from "./parts.ts";
import { chapterParts } from "./rounds.ts";
import { type Html, markup } from "./text.ts";
import { indexPart, outcomePart, overviewPart } from "./top.ts";
import cardStyle from "./cards.css";
import codeStyle from "./code.css";
import pageStyle from "./page.css";
import topStyle from "./top.css";

const STYLES = [pageStyle, topStyle, codeStyle, cardStyle];
// A browser hashes the style after it has turned CRLF into LF.
const STYLE: Html = { markup: STYLES.join("").replaceAll("\r\n", "\n") };
const STYLE_HASH = createHash("sha256").update(STYLE.markup).digest("base64");
/** A second wall behind the escaping: nothing runs or loads, and only this one style applies. */
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'`;

/** One page that needs nothing else: no script, font or picture. */
export function renderHtml(
  review: Review,
  paths: ReportPaths,
  evidence: Evidence = NO_EVIDENCE,
): string {
  const chapters = toldOnce(review, chaptersOf(review, "story"));
  const findings = orderedFindings(review).map((each) => pointPart(review, each, evidence));
  const minorDefects = review.minorDefects.map((each) => pointPart(review, each, evidence));
  const answered = review.questions.filter(({ decision }) => decision).map(questionPart);
  const heading = goalOf(review) ?? "A review with no stated goal";
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headlineOf(outcomeOf(review))} · Clonst review ${review.reportId}</title>
<style>${STYLE}</style>
</head>
<body>
<header class="top"><p class="meta"><b>Clonst review</b> · ${review.reportId}</p><h1 dir="auto">${heading}</h1></header>
<main>
${outcomePart(review)}
${overviewPart(review, evidence)}
${indexPart(review, chapters)}
${section("findings", "Findings", findings, tally(review))}
${section("minor-defects", "Minor defects", minorDefects, "They do not block")}
${section("answered", "Answered questions", answered)}
${section("rounds", "Rounds", chapterParts(review, chapters, evidence))}
</main>
<footer class="meta">
<p>${CAVEAT}</p>
<p>Review: <code>${review.threadId}</code></p>
<p>Journal: <code>${paths.journal}</code></p>
<p>Raw output: <code>${paths.raw}</code></p>
</footer>
</body>
</html>
`.markup;
}
