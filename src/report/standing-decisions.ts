import type { AppliedDecision } from "../api/standing-decision.ts";
import { appliedDecisions, describeDecision } from "../ledger/standing.ts";
import type { Review } from "../ledger/state.ts";
import { type Passage, passage } from "./passage.ts";

function withItsEffect(decision: AppliedDecision): string {
  const { shared, settled, remembered_from } = decision;
  const lines = [describeDecision(decision)];
  if (shared) lines.push("The team shares it.");
  if (settled.length > 0) lines.push(`It settles ${settled.join(", ")}.`);
  if (remembered_from !== null) lines.push(`It was made here, on ${remembered_from}.`);
  return lines.join("\n");
}

export const standingDecisionsOf = (review: Review): Passage[] =>
  passage("Standing decisions", appliedDecisions(review).map(withItsEffect));
