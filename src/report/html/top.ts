// The top of the page: the verdict with what it asks of the reader, what was reviewed, and an index.

import { openQuestions, type Review } from "../../ledger/state.ts";
import { counted } from "../../text/counted.ts";
import { choicesOf } from "../choices.ts";
import type { Evidence, ReviewedFile } from "../evidence.ts";
import { isLong, orderedFindings } from "../ledger.ts";
import { headlineOf, outcomeOf, summaryTitle } from "../outcome.ts";
import { cautionsOf, factsOf } from "../overview.ts";
import { latestAttempt, leftOutFiles, lookUpsOf, reviewedFilesOf } from "../reviewed.ts";
import type { Chapter } from "../rounds/chapters.ts";
import { badgesOf, questionPart } from "./cards.ts";
import { cardsOf, fold, passagePart, withLinks } from "./parts.ts";
import { chapterId } from "./rounds.ts";
import { type Html, markup, prose } from "./text.ts";

function choicesPart(review: Review): Html | false {
  const { title, entries } = choicesOf(review);
  const cards = cardsOf(review);
  const items = entries.map(
    ({ label, command }) =>
      markup`<li><p>${withLinks(label, cards)}:</p><code class="command">${command}</code></li>`,
  );
  return (
    items.length > 0 &&
    markup`<div class="choices"><p class="label">${title}</p><ul>${items}</ul></div>`
  );
}

export function outcomePart(review: Review): Html {
  const outcome = outcomeOf(review);
  const cautions = cautionsOf(review).map((caution) => passagePart(caution));
  const summary =
    review.summary &&
    markup`<div class="summary"><p class="label">${summaryTitle(review)}</p>${prose(review.summary)}</div>`;
  return markup`<section class="card outcome">
<div class="verdict ${outcome.tone}"><h2>${headlineOf(outcome)}</h2><p>${withLinks(outcome.detail, cardsOf(review))}</p></div>
${openQuestions(review).map(questionPart)}${choicesPart(review)}${summary}
${cautions.length > 0 && markup`<div class="cautions">${cautions}</div>`}
</section>`;
}

function fileList(files: readonly ReviewedFile[]): Html {
  const items = files.map(
    ({ path, note }) => markup`<li><code>${path}</code> <span class="meta">${note}</span></li>`,
  );
  return markup`<ul class="files">${items}</ul>`;
}

function reviewedFilesPart(review: Review, evidence: Evidence): Html | false {
  const count = latestAttempt(review)?.snapshot.files ?? 0;
  if (count === 0) return false;
  const lists = reviewedFilesOf(review, evidence).map(
    ({ title, files }) =>
      markup`${title && markup`<p class="label">${title}</p>`}${fileList(files)}`,
  );
  const body =
    lists.length > 0 ? lists : markup`<p class="meta">Their names are no longer stored.</p>`;
  const action = review.rounds.length > 0 ? "reviewed" : "submitted";
  return fold({ kind: "reviewed", summary: `${counted(count, "file")} ${action}` }, body);
}

function leftOutPart(review: Review): Html | false {
  const files = leftOutFiles(review);
  const summary = `${counted(files.length, "file")} left out, and not reviewed`;
  return files.length > 0 && fold({ kind: "left-out", summary }, fileList(files));
}

function lookUpsPart(review: Review): Html | false {
  const lookUps = lookUpsOf(review);
  const count = lookUps.flatMap(({ texts }) => texts).length;
  const summary = `${counted(count, "look-up")} by the reviewer`;
  const body = lookUps.map((each) => passagePart(each));
  return count > 0 && fold({ kind: "look-ups", summary }, body);
}

export function overviewPart(review: Review, evidence: Evidence): Html {
  const facts = factsOf(review).map(
    ({ name, value }) => markup`<div><dt>${name}</dt><dd>${value}</dd></div>`,
  );
  return markup`<section class="card overview" aria-label="What was reviewed"><dl>${facts}</dl>
${reviewedFilesPart(review, evidence)}${leftOutPart(review)}${lookUpsPart(review)}</section>`;
}

export function indexPart(review: Review, chapters: readonly Chapter[]): Html | false {
  if (!isLong(review)) return false;
  const points = [...orderedFindings(review), ...review.minorDefects].map(
    (point) =>
      markup`<li><a href="#${point.id}"><span class="id">${point.id}</span>${prose(point.title, "span")}</a>${badgesOf(point)}</li>`,
  );
  const rounds = chapters.map(
    (chapter) => markup`<a class="chip" href="#${chapterId(chapter)}">${chapter.title}</a>`,
  );
  return markup`<nav class="card index" aria-label="Index"><p class="label">Index</p><ul>${points}</ul>${rounds}</nav>`;
}
