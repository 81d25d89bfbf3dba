// What a person types where a tool call has an argument.

import type { Phrase, Term } from "../../api/phrase.ts";
import type { Target } from "../../api/subject.ts";

const SCOPES: Record<Target["scope"], string> = {
  uncommitted: "--uncommitted",
  staged: "--staged",
  branch: "--base",
  commit: "--commit",
  pr: "--pr",
  files: "a review of whole files",
};

/** The arguments whose flag is not simply their own name, as `context` is `--context`. */
const ARGUMENTS = new Map([
  ["content", "the text on stdin"],
  ["target", "the subject"],
  ["target.root", "the folder"],
  ["target.ref", "the ref"],
  ["target.paths", "the paths"],
  ["target.exclude", "--exclude"],
  ["project_path", "the project"],
  ["thread_id", "--thread"],
  ["reviewers", "--reviewer"],
  ["review_focus", "--focus"],
  ["changes_made", "--note"],
  ["responses", "--reject"],
  ["decisions", "--decide, --waive or --fix"],
  ["query", "the search"],
]);

function flagName(term: Term): string {
  if (term.term === "scope") return SCOPES[term.name];
  const argument = term.name.replace(/\[.*/, "");
  return ARGUMENTS.get(argument) ?? `--${argument.replaceAll("_", "-")}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** The phrase with the names that a command line uses. */
export function withFlagNames(text: Phrase): string {
  if (typeof text === "string") return text;
  let worded = "";
  for (const part of text) {
    const startsSentence = worded === "" || worded.endsWith(". ");
    if (typeof part === "string") worded += part;
    else worded += startsSentence ? capitalised(flagName(part)) : flagName(part);
  }
  return worded;
}
