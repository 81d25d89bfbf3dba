// Some models print their reasoning before their answer.

import { objectSpans } from "./json-spans.ts";

/** A chat template may swallow the opening tag, so the closing one alone is looked for. */
const CLOSING_TAG = /<\/(?:think|thinking|reasoning)>|\.\.\.done thinking\./;
const OPENING_TAG = /^\s*(?:<(?:think|thinking|reasoning)>|Thinking\.\.\.)/;
const STATES_OBJECTION = /^[ #*`>-]{0,9}(?:verdict\W{1,9})?changes[ _]needed\b/im;
const STARTS_AS_ANSWER = /^\s*(?:\{|```|~~~)/;
const QUOTE_MARK = /[`"'“]/;
const OPENS_LIKE_JSON = /^\{\s*["'“]|\b(?:verdict|required_changes|critique)\b/;

function isInsideJson(message: string, position: number): boolean {
  const span = objectSpans(message).find(({ start, end }) => start < position && position < end);
  // Reasoning about code may leave a brace open, which starts no JSON.
  return span !== undefined && OPENS_LIKE_JSON.test(message.slice(span.start, position));
}

function isQuoted(message: string, start: number, end: number): boolean {
  return QUOTE_MARK.test(message.charAt(start - 1)) && QUOTE_MARK.test(message.charAt(end));
}

/** With no opening tag, the words before a closing one may be a review that speaks of that tag. */
function isMentionedInProse(before: string, after: string): boolean {
  if (OPENING_TAG.test(before)) return false;
  if (STATES_OBJECTION.test(before)) return true;
  const startsLine = before.slice(before.lastIndexOf("\n") + 1).trim() === "";
  return !startsLine && !STARTS_AS_ANSWER.test(after);
}

/**
 * Cuts at the first closing tag alone, and not where that tag is quoted, mentioned or in JSON.
 * Otherwise an objection that quotes a tag and an approval could be cut down to that approval.
 */
export function splitReasoning(message: string): { reasoning: string; answer: string } {
  const uncut = { reasoning: "", answer: message };
  const tag = CLOSING_TAG.exec(message);
  if (!tag) return uncut;
  const end = tag.index + tag[0].length;
  if (isInsideJson(message, tag.index) || isQuoted(message, tag.index, end)) return uncut;
  const reasoning = message.slice(0, tag.index);
  const answer = message.slice(end);
  return isMentionedInProse(reasoning, answer) ? uncut : { reasoning, answer };
}
