// What the reader of a stored report can do next, each with a command that works in any folder.

import { needsUser, nextStep } from "../ledger/next-step.ts";
import type { Review } from "../ledger/state.ts";
import { commandsAfter } from "./commands.ts";
import { hasUnansweredWork } from "./outcome.ts";

export interface Choices {
  title: string;
  entries: { label: string; command: string }[];
}

/** The id is whole, since a report may be read long after a short one has become ambiguous. */
export function choicesOf(review: Review): Choices {
  const { threadId, closed, running } = review;
  const offered = closed || running ? [] : commandsAfter(review);
  const entries = offered.map(({ label, flags }) => ({
    label,
    command: ["clonst review --thread", threadId, ...flags].join(" "),
  }));
  const isUsersTurn = entries.length > 0 && !hasUnansweredWork(review) && needsUser(review);
  if (!isUsersTurn) return { title: "Next step", entries };
  if (nextStep(review) !== "done") {
    entries.push({ label: "Or end the review unapproved", command: `clonst close ${threadId}` });
  }
  return { title: "Your choices", entries };
}
