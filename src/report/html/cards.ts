// The cards of the page: a finding, a minor defect, a question.

import { placeOf } from "../../ledger/describe.ts";
import type { Question, Review } from "../../ledger/state.ts";
import type { Evidence } from "../evidence.ts";
import { historyOf, originOf, QUOTE_NOT_FOUND, reasonFor, toldDecision } from "../ledger.ts";
import { codeStoryOf, isFinding, type Point } from "../points.ts";
import { listingPart } from "./code.ts";
import { badge, passagePart } from "./parts.ts";
import { type Html, markup, prose } from "./text.ts";

const ownLink = (id: string): Html => markup`<a class="id" href="#${id}">${id}</a>`;

export function badgesOf(point: Point): Html {
  const badges = point.anchored === false ? [badge("waiting", QUOTE_NOT_FOUND)] : [];
  if (isFinding(point)) badges.push(badge(point.severity), badge(point.status));
  else badges.push(badge(point.status === "fixed" ? "good" : "neutral", point.status));
  return markup`<span class="badges">${badges}</span>`;
}

export function pointPart(review: Review, point: Point, evidence: Evidence): Html {
  const { id, title, detail, excerpt } = point;
  const steps = isFinding(point) ? historyOf(review, point).map((step) => passagePart(step)) : [];
  const { listings, fixedElsewhereIn: round } = codeStoryOf(review, point, evidence);
  const place = excerpt ? "" : placeOf(point);
  const pointer =
    round !== null &&
    markup`<p class="meta elsewhere">For the fix, see <a href="#changes-${round}">the changes of round ${round}</a>.</p>`;
  return markup`<article class="card finding" id="${id}">
<header>${ownLink(id)}<h3 dir="auto">${prose(title, "span")}</h3>${badgesOf(point)}</header>
<div class="beside"><div>
<p class="meta">Raised by ${originOf(point)}${place && markup` · <code>${place}</code>`}</p>
${detail && prose(detail)}${steps.length > 0 && markup`<div class="history">${steps}</div>`}
</div><div class="code">${listings.map(listingPart)}${pointer}</div></div>
</article>`;
}

function optionsPart({ options }: Question["asked"]): Html | false {
  const items = options.map(
    ({ label, effect }) => markup`<li><b dir="auto">${label}</b>${effect && prose(effect)}</li>`,
  );
  return items.length > 0 && markup`<ul class="options">${items}</ul>`;
}

export function questionPart(question: Question): Html {
  const { id, asked, reviewer, round, decision } = question;
  const reason = reasonFor(question).map((each) => passagePart(each));
  return markup`<article class="question${decision && " card"}" id="${id}">
<p class="meta">${ownLink(id)} ${reviewer} asked ${decision ? "" : "you "}in round ${round}</p>
<h3>${prose(asked.question, "span")}</h3>${reason}${optionsPart(asked)}
${decision && markup`<div class="history">${passagePart(toldDecision(decision))}</div>`}
</article>`;
}
