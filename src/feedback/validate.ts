import { invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { argumentTerm, phrase } from "../api/phrase.ts";

/** Something that can be seen: spaces, control codes and separators alone say nothing. */
export function checkNotBlank(argument: string, text: string, remedy: string): void {
  if (!/[^\s\p{C}_-]/u.test(text)) {
    throw invalidInput(phrase`${argumentTerm(argument)} is empty.`, advice(remedy));
  }
}

function checkedLine(argument: string, text: string, remedy: string): string {
  checkNotBlank(argument, text, remedy);
  if (/[\p{Cc}\u2028\u2029]/u.test(text.trim())) {
    throw invalidInput(
      phrase`${argumentTerm(argument)} must be one line, without tabs or control codes.`,
      advice(remedy),
    );
  }
  return text.trim();
}

export const topicName = (text: string): string =>
  checkedLine("topic", text, "Name the topic in a few words, such as `too-picky`.");

export const topicDescription = (text: string): string =>
  checkedLine("description", text, "Say in one line what the topic's remarks have in common.");
