import type { AppliedDecision } from "../api/standing-decision.ts";
import { appliedDecisions, describeDecision } from "../ledger/standing.ts";
import type { Review } from "../ledger/state.ts";
import { type Passage, passage } from "./passage.ts";

function withItsEffect(decision: AppliedDecision): string {
  const { shared, settled, remembered_from } = decision;
  const sentences = [`${describeDecision(decision)}.`];
  if (shared) sentences.push("The team shares it.");
  if (settled.length > 0) sentences.push(`It settles ${settled.join(", ")}.`);
  if (remembered_from !== null) sentences.push(`It was made here, on ${remembered_from}.`);
  return sentences.join(" ");
}

export const standingDecisionsOf = (review: Review): Passage[] =>
  passage("Standing decisions", appliedDecisions(review).map(withItsEffect));
