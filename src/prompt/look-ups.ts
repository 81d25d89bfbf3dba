// The code that the reviewer asked to see in this round.

import { LOOK_UP_LIMITS } from "../api/look-up.ts";
import { type Reply, requestsIn } from "../ledger/conversation/turns.ts";
import { draftsOf } from "../ledger/rules/drafts.ts";
import { type Block, section, withData, withStoredData } from "./blocks.ts";
import type { PromptInput } from "./input.ts";
import { recallDrafts } from "./recall.ts";

function resultBlocks({ readBlob }: PromptInput, requests: readonly Reply[]): Block[] {
  const texts = requests.flatMap(({ turn }) => (turn.lookedUp ? readBlob(turn.lookedUp.blob) : []));
  return withStoredData(section("looked_up"), "LOOK_UPS", texts.join("\n"));
}

export const draftBlocks = (input: PromptInput): Block[] =>
  withData(section("drafts"), "DRAFTS", recallDrafts(draftsOf(input)));

/** For a session that holds the earlier results. */
export function latestLookUpBlocks(input: PromptInput): Block[] {
  const requests = requestsIn(input.attempt, input.conversation);
  return [...resultBlocks(input, requests.slice(-1)), ...draftBlocks(input)];
}

/** For a reviewer that remembers nothing of this round. */
export function allLookUpBlocks(input: PromptInput): Block[] {
  const requests = requestsIn(input.attempt, input.conversation);
  const notes = requests.map(({ reading }) => reading.critique).filter(Boolean);
  return [
    ...withData(section("own_notes"), "NOTES", notes.join("\n\n")),
    ...resultBlocks(input, requests),
    ...draftBlocks(input),
  ];
}

export function afterLookUps({ attempt, conversation }: PromptInput): Block {
  const left = LOOK_UP_LIMITS.turns - requestsIn(attempt, conversation).length;
  return left > 0 ? section("go_on", { left }) : section("last_look_up");
}
