// A model's words as SARIF messages, in which they form no link or placeholder.

import type { Message } from "sarif";
import { wordsOf } from "../../answer/schema.ts";
import { printable } from "../../text/printable.ts";
import { block, inline, quoted } from "../markdown-text.ts";
import type { Point } from "../points.ts";

/** SARIF reads `{0}` as a placeholder. Other braces stay single: reviewdog would show two. */
const withoutPlaceholders = (text: string): string => text.replaceAll(/\{\d+\}/g, "{$&}");

/** SARIF reads `[text](target)` as a link. Backslashes matter only before a bracket. */
const withoutLinks = (text: string): string =>
  text.replaceAll(/\\*[[\]]|\\+/g, (run) =>
    run.endsWith("\\") ? run : run.replaceAll(/./g, "\\$&"),
  );

export const plainMessage = (text: string): Message => ({
  text: withoutPlaceholders(withoutLinks(printable(text))),
});

export function findingMessage(finding: Point): Message {
  const { id, reviewer, anchored, title, detail } = finding;
  const doubt = anchored === false ? "; its quote was not found" : "";
  const source = `${id}, raised by ${reviewer}${doubt}`;
  const words = [title, detail].filter(Boolean).join("\n\n");
  // reviewdog posts the Markdown form as a comment.
  const markdown = `${quoted(block(words))}\n\n${inline(source)}`;
  return {
    ...plainMessage(`${wordsOf(finding)} (${source})`),
    markdown: withoutPlaceholders(markdown),
  };
}
