// The small pieces that every card of the page is made of.

import type { Review } from "../../ledger/state.ts";
import type { Passage } from "../passage.ts";
import { type Html, markup, prose } from "./text.ts";

/** The ids that the page can jump to. A model may name any other. */
export type Cards = ReadonlySet<string>;

export const cardsOf = ({ findings, minorDefects, questions }: Review): Cards =>
  new Set([...findings, ...minorDefects, ...questions].map(({ id }) => id));

export const badge = (kind: string, text: string = kind): Html =>
  markup`<span class="badge ${kind}">${text}</span>`;

/** A sentence of Clonst's own, in which each id leads to its card. */
export function withLinks(sentence: string, cards: Cards): Html {
  const pieces = sentence
    .split(/\b([FMQ]\d+)\b/)
    .map((piece) => (cards.has(piece) ? markup`<a href="#${piece}">${piece}</a>` : piece));
  return markup`${pieces}`;
}

export function passagePart({ label, texts, code, about }: Passage, cards?: Cards): Html {
  const isLinked = about !== undefined && cards?.has(about) === true;
  if (isLinked && texts.length === 0) return markup`<a class="chip" href="#${about}">${label}</a>`;
  const title = isLinked ? markup`<a href="#${about}">${label}</a>` : label;
  const items = texts.map((text) =>
    code ? markup`<code class="words">${text}</code>` : prose(text),
  );
  const body =
    items.length > 1 ? markup`<ul>${items.map((item) => markup`<li>${item}</li>`)}</ul>` : items;
  return markup`<div class="passage"><p class="label">${title}</p>${body}</div>`;
}

interface Fold {
  kind: string;
  summary: Html | string;
  isOpen?: boolean;
}

export const fold = ({ kind, summary, isOpen = false }: Fold, body: Html | Html[]): Html =>
  markup`<details class="${kind}"${isOpen && markup` open`}><summary>${summary}</summary>${body}</details>`;

export const section = (id: string, title: string, parts: Html[], aside = ""): Html | false =>
  parts.length > 0 &&
  markup`<section id="${id}"><h2>${title} <span class="meta">${aside}</span></h2>\n${parts}</section>`;
