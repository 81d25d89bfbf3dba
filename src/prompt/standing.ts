// The user's decisions from earlier reviews, as a reviewer is told them.

import { isDeepStrictEqual } from "node:util";
import type { RecordedDecision } from "../api/standing-decision.ts";
import { decisionsToldIn, describeDecision } from "../ledger/standing.ts";
import type { Attempt } from "../ledger/state.ts";
import { type Block, section, withData } from "./blocks.ts";
import type { PromptInput } from "./input.ts";
import { indented } from "./recall.ts";

function decisionsForPart(attempt: Attempt | null, part: number | null): RecordedDecision[] {
  const files = attempt?.snapshot.parts?.find(({ id }) => id === part)?.files;
  return decisionsToldIn(attempt).filter(
    ({ file }) => file === null || !files || files.includes(file),
  );
}

function recall(decision: RecordedDecision): string {
  const words = indented(describeDecision(decision));
  return decision.quote ? `${words}\n  quote: ${indented(decision.quote)}` : words;
}

/** `told` is the attempt whose yardstick the reviewer has already. */
export function standingBlocks(input: PromptInput, told: Attempt | null): Block[] {
  const { attempt, conversation, session } = input;
  const decisions = decisionsForPart(attempt, conversation.part);
  if (decisions.length === 0) {
    const hadDecisions = decisionsForPart(session.seen, conversation.part).length > 0;
    return hadDecisions ? [section("no_standing_decisions")] : [];
  }
  if (isDeepStrictEqual(decisions, decisionsForPart(told, conversation.part))) return [];
  return withData(section("standing_decisions"), "STANDING", decisions.map(recall).join("\n\n"));
}
