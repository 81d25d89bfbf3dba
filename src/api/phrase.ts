// A text that names something which the two doors spell differently, such as an argument or its flag.
import type { Target } from "./subject.ts";

export type Term = { term: "argument"; name: string } | { term: "scope"; name: Target["scope"] };

/** Plain strings are shown as they are, so a user's text or path is never rewritten. */
export type Phrase = string | readonly (string | Term)[];

/** `name` is the argument's place in the request, such as `target.paths`. */
export const argumentTerm = (name: string): Term => ({ term: "argument", name });

export const scopeTerm = (name: Target["scope"]): Term => ({ term: "scope", name });

/** For example: phrase`${argumentTerm("plan")} names this very review.` */
export function phrase(
  texts: TemplateStringsArray,
  ...values: readonly (Phrase | Term | number)[]
): Phrase {
  return texts.flatMap((text, index) => {
    const value = values[index] ?? "";
    return [text, typeof value === "number" ? String(value) : value].flat();
  });
}

/** The phrase with the names that a request uses. */
export function withRequestNames(text: Phrase): string {
  if (typeof text === "string") return text;
  return text.map((part) => (typeof part === "string" ? part : requestName(part))).join("");
}

const requestName = ({ term, name }: Term): string =>
  term === "scope" ? `the scope "${name}"` : `\`${name}\``;
