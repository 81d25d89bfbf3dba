// Markup is built with the `markup` tag alone, which escapes every value that is not markup already.

import { printable } from "../../text/printable.ts";

export interface Html {
  readonly markup: string;
}

type Value = Html | string | number | false | null | undefined | readonly Value[];

const ENTITIES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "'": "&#39;",
};

function markupOf(value: Value): string {
  if (value === false || value === null || value === undefined) return "";
  if (typeof value === "object") {
    return "markup" in value ? value.markup : value.map(markupOf).join("");
  }
  return printable(String(value)).replaceAll(/[&<>"']/g, (mark) => ENTITIES[mark] ?? mark);
}

export const markup = (ours: TemplateStringsArray, ...values: Value[]): Html => ({
  markup: ours.reduce((done, next, index) => done + markupOf(values[index - 1]) + next),
});

/** A fenced block or a code span. Its one group makes `split` put the code at the odd places. */
const CODE = /(^```[\w+-]*\n(?:(?!```).*\n)+```$|(?<!`)`[^`\n]+`(?!`))/m;

/** The backticks are hidden and not removed, so that the page still holds the text whole. */
function codeMarkup(marked: string): Html {
  const isBlock = marked.startsWith("```");
  const opening = isBlock ? marked.slice(0, marked.indexOf("\n") + 1) : "`";
  const closing = isBlock ? "\n```" : "`";
  const hidden = (mark: string): Html => markup`<span hidden>${mark}</span>`;
  const code = [hidden(opening), marked.slice(opening.length, -closing.length), hidden(closing)];
  return isBlock ? markup`<code class="block">${code}</code>` : markup`<code>${code}</code>`;
}

/** Words as they were written. Only code is set apart, as models and people mark it. */
export function prose(text: string, tag: "p" | "span" = "p"): Html {
  const parts = text.split(CODE).map((part, index) => (index % 2 === 0 ? part : codeMarkup(part)));
  return markup`<${tag} class="words" dir="auto">${parts}</${tag}>`;
}
