import { invalidInput } from "../api/error.ts";

/** Something that can be seen: spaces, control codes and separators alone say nothing. */
export function checkNotBlank(argument: string, text: string, hint: string): void {
  if (!/[^\s\p{C}_-]/u.test(text)) throw invalidInput(`\`${argument}\` is empty.`, hint);
}

function oneLine(argument: string, text: string, hint: string): string {
  checkNotBlank(argument, text, hint);
  if (/[\p{Cc}\u2028\u2029]/u.test(text.trim())) {
    throw invalidInput(`\`${argument}\` must be one line, without tabs or control codes.`, hint);
  }
  return text.trim();
}

export const topicName = (text: string): string =>
  oneLine("topic", text, "Name the topic in a few words, such as `too-picky`.");

export const topicDescription = (text: string): string =>
  oneLine("description", text, "Say in one line what the topic's remarks have in common.");
