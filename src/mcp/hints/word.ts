// Hints in the words of the tools, for a model that works on a user's behalf.

import type { Failure } from "../../api/error.ts";
import type { Hint } from "../../api/hints.ts";
import { ADVICE_BY_ERROR, wordWith } from "../../api/hints/wordings.ts";
import { GENERAL } from "./general.ts";
import { REVIEW } from "./review.ts";
import { REVIEWERS } from "./reviewers.ts";
import { SUBJECT } from "./subject.ts";

export const TOOL_WORDINGS = { ...GENERAL, ...SUBJECT, ...REVIEWERS, ...REVIEW };

/** Empty for a kind that this release does not know. */
export function hintForModel(hint: Hint): string {
  if (hint.kind === "stored_text") return hint.text;
  if (hint.kind === "several") return hint.hints.map(hintForModel).filter(Boolean).join(" ");
  return wordWith(TOOL_WORDINGS, hint) ?? "";
}

export const failureHintForModel = ({ kind, hint }: Failure): string =>
  hintForModel(hint) || ADVICE_BY_ERROR[kind];
