import { createHash } from "node:crypto";
import { goalOf } from "../../ledger/describe.ts";
import { openQuestions, type Review } from "../../ledger/state.ts";
import { chaptersOf } from "../conversation.ts";
import { orderedFindings, tally } from "../ledger.ts";
import { CAVEAT, outcomeOf, summaryTitle } from "../outcome.ts";
import { cautionsOf, factsOf } from "../overview.ts";
import type { ReportPaths } from "../passage.ts";
import { chapterPart, findingPart, minorDefectPart, passagePart, questionPart } from "./parts.ts";
import { type Html, markup, prose } from "./text.ts";
import cardStyle from "./cards.css";
import pageStyle from "./page.css";

// A browser hashes the style after it has turned CRLF into LF.
const STYLE: Html = { markup: (pageStyle + cardStyle).replaceAll("\r\n", "\n") };
const STYLE_HASH = createHash("sha256").update(STYLE.markup).digest("base64");
/** A second wall behind the escaping: nothing runs or loads, and only this one style applies. */
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; base-uri 'none'; form-action 'none'`;

const section = (title: string, parts: readonly Html[], aside = ""): Html | false =>
  parts.length > 0 &&
  markup`<section><h2>${title} <span class="meta">${aside}</span></h2>\n${parts}</section>`;

function outcomePart(review: Review): Html {
  const { tone, title, detail } = outcomeOf(review);
  const facts = factsOf(review).map(
    ({ name, value }) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`,
  );
  const cautions = cautionsOf(review).map((caution) => passagePart(caution));
  const summary =
    review.summary &&
    markup`<div class="summary"><p class="label">${summaryTitle(review)}</p>${prose(review.summary)}</div>`;
  return markup`<section class="card outcome">
<div class="verdict ${tone}"><h2>${title}</h2><p>${detail}</p></div>
${summary}<dl>${facts}</dl>${cautions.length > 0 && markup`<div class="cautions">${cautions}</div>`}
</section>`;
}

/** One page that needs nothing else: no script, font or picture. */
export function renderHtml(review: Review, paths: ReportPaths): string {
  const cards = new Set([...review.findings, ...review.questions].map(({ id }) => id));
  const findings = orderedFindings(review).map((finding) => findingPart(review, finding));
  const heading = goalOf(review) ?? `Review ${review.reportId}`;
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${outcomeOf(review).title} · Clonst review ${review.reportId}</title>
<style>${STYLE}</style>
</head>
<body>
<header class="top"><p class="meta"><b>Clonst review</b> · ${review.reportId}</p><h1 dir="auto">${heading}</h1></header>
<main>
${outcomePart(review)}
${section("Open questions", openQuestions(review).map(questionPart))}
${section("Findings", findings, tally(review))}
${section("Minor defects", review.minorDefects.map(minorDefectPart), "They do not block")}
${section("Answered questions", review.questions.filter(({ decision }) => decision).map(questionPart))}
${section(
  "Conversation",
  chaptersOf(review).map((chapter) => chapterPart(chapter, cards)),
)}
</main>
<footer class="meta">
<p>${CAVEAT}</p>
<p>Journal: <code>${paths.journal}</code></p>
<p>Raw output: <code>${paths.raw}</code></p>
</footer>
</body>
</html>
`.markup;
}
