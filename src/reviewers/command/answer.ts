import { terminalText } from "./terminal-text.ts";

/** Braille frames, as Ollama draws them. It does not always erase the last. */
const LEADING_SPINNER = /^[\s\u2800-\u28FF]+/;
/** llama.cpp prints this after the last token. */
const END_MARK = "[end of text]";

/**
 * What a program printed, less what was meant for a terminal. Words that it overwrote follow the
 * answer, which then approves nothing: they were said, and may have been an objection.
 */
export function answerIn(stdout: string): string {
  const { shown, withdrawn } = terminalText(stdout);
  const text = shown.replace(LEADING_SPINNER, "").trim();
  const answer = text.endsWith(END_MARK) ? text.slice(0, -END_MARK.length).trimEnd() : text;
  return [answer, ...withdrawn].join("\n").trim();
}
