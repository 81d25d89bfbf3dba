// The cards of the page: a finding, a question, a round.

import { placeOf } from "../../ledger/describe.ts";
import type { MinorDefect } from "../../ledger/outcome.ts";
import type { Finding, Question, Review } from "../../ledger/state.ts";
import type { Chapter } from "../conversation.ts";
import type { Point } from "../ledger.ts";
import { quotedCode, historyOf, QUOTE_NOT_FOUND, toldDecision } from "../ledger.ts";
import type { Passage } from "../passage.ts";
import type { Message } from "../turn.ts";
import { type Html, markup, prose } from "./text.ts";

const badge = (kind: string, text: string = kind): Html =>
  markup`<span class="badge ${kind}">${text}</span>`;

/** `cards` holds the ids that the page can jump to. A model may name any other. */
export function passagePart(
  { label, texts, code, about }: Passage,
  cards?: ReadonlySet<string>,
): Html {
  const title = about && cards?.has(about) ? markup`<a href="#${about}">${label}</a>` : label;
  const items = texts.map((text) =>
    code ? markup`<code class="words">${text}</code>` : prose(text),
  );
  const body =
    items.length > 1 ? markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>` : items;
  return markup`<div class="passage"><p class="label">${title}</p>${body}</div>`;
}

function codePart(finding: Point): Html | false {
  const lines = quotedCode(finding).map(
    ({ number, text, quoted }) =>
      markup`<span class="line${quoted && " quoted"}"><span class="number" aria-hidden="true">${number}</span><span>${text}</span></span>`,
  );
  const caption = finding.excerpt ? placeOf(finding) : `Quoted by ${finding.reviewer}`;
  return (
    lines.length > 0 &&
    markup`<figure><figcaption>${caption}</figcaption><pre>${lines}</pre></figure>`
  );
}

export function findingPart(review: Review, finding: Finding): Html {
  const { id, status, severity, reviewer, anchored, title, detail, history, excerpt } = finding;
  const steps = historyOf(review, finding).map((step) => passagePart(step));
  return markup`<article class="card finding" id="${id}">
<header><span class="id">${id}</span><h3 dir="auto">${title}</h3>
<span class="badges">${anchored === false && badge("waiting", QUOTE_NOT_FOUND)}${badge(severity)}${badge(status)}</span></header>
<div class="beside"><div>
<p class="meta">Raised by ${reviewer} in round ${history[0]?.round}${!excerpt && placeOf(finding) && markup` · <code>${placeOf(finding)}</code>`}</p>
${detail && prose(detail)}${steps.length > 0 && markup`<div class="history">${steps}</div>`}
</div>${codePart(finding)}</div>
</article>`;
}

export function minorDefectPart(defect: MinorDefect): Html {
  const { id, status, reviewer, round, anchored, title, detail, excerpt } = defect;
  const place = !excerpt && placeOf(defect);
  return markup`<article class="card finding" id="${id}">
<header><span class="id">${id}</span><h3 dir="auto">${title}</h3>
<span class="badges">${anchored === false && badge("waiting", QUOTE_NOT_FOUND)}${badge(status === "fixed" ? "good" : "neutral", status)}</span></header>
<div class="beside"><div>
<p class="meta">Noted by ${reviewer} in round ${round}${place && markup` · <code>${place}</code>`}</p>
${detail && prose(detail)}
</div>${codePart(defect)}</div>
</article>`;
}

export function questionPart({ id, text, reviewer, round, decision }: Question): Html {
  return markup`<article class="card" id="${id}">
<header><span class="id">${id}</span><h3>Asked by ${reviewer} in round ${round}</h3>
<span class="badges">${decision ? badge("good", "answered") : badge("waiting", "for the user")}</span></header>
${prose(text)}${decision && markup`<div class="history">${passagePart(toldDecision(decision))}</div>`}
</article>`;
}

function messagePart(
  { role, speaker, verdict, meta, passages }: Message,
  cards: ReadonlySet<string>,
): Html {
  const stamp =
    verdict &&
    (verdict === "APPROVED" ? badge("good", "approved") : badge("bad", "changes needed"));
  return markup`<article class="card message ${role}">
<header><h4>${speaker}</h4><span class="badges">${stamp}</span></header>
${meta && markup`<p class="meta">${meta}</p>`}${passages.map((each) => passagePart(each, cards))}
</article>`;
}

export function chapterPart({ title, meta, messages }: Chapter, cards: ReadonlySet<string>): Html {
  return markup`<details class="round" open><summary><h3>${title}</h3> <span class="meta">${meta}</span></summary>
${messages.map((message) => messagePart(message, cards))}
</details>`;
}
