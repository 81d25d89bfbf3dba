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

/** Words as they were written. Only code is set apart, as models and people mark it; its marks stay in the text. */
export function prose(text: string): Html {
  const parts = text
    .split(/(^```[\w+-]*\n(?:(?!```).*\n)+```$|(?<!`)`[^`\n]+`(?!`))/m)
    .map((part, index) => {
      if (index % 2 === 0) return part;
      const isBlock = part.startsWith("```");
      const [start, end] = isBlock ? [part.indexOf("\n") + 1, -4] : [1, -1];
      const hidden = (mark: string): Html => markup`<span hidden>${mark}</span>`;
      const code = [hidden(part.slice(0, start)), part.slice(start, end), hidden(part.slice(end))];
      return isBlock ? markup`<code class="block">${code}</code>` : markup`<code>${code}</code>`;
    });
  return markup`<p class="words" dir="auto">${parts}</p>`;
}
