import { stripVTControlCharacters } from "node:util";

/** Braille frames, as Ollama draws them, and the classic bar, each frame of which is erased. */
const LEADING_SPINNER = /^(?:[\s\u2800-\u28FF]|[|/\\-](?=[\r\b])|[\b])+/;
const REASONING = [
  ["<think>", "</think>"],
  ["Thinking...", "...done thinking."],
] as const;
/** llama.cpp prints this after the last token. */
const END_MARK = "[end of text]";

/** Reasoning ends at its first closing mark, so a mark that it quotes leaves prose behind and no clean answer. */
function afterReasoning(text: string): string {
  const close = REASONING.find(([open]) => text.startsWith(open))?.[1];
  if (close === undefined) return text;
  const end = text.indexOf(close);
  return end === -1 ? "" : text.slice(end + close.length);
}

/** What a program printed, less what was meant for a terminal. Words that it overwrote stay, since they were said. */
export function answerIn(stdout: string): string {
  const text = afterReasoning(stripVTControlCharacters(stdout).replace(LEADING_SPINNER, "")).trim();
  return text.endsWith(END_MARK) ? text.slice(0, -END_MARK.length).trimEnd() : text;
}
