// Picks what a reviewer must be told: everything in a new session, and only what is new in a resumed one.

import { requestsIn } from "../ledger/conversation/turns.ts";
import type { FollowUpReason } from "../ledger/rules/weigh-answer.ts";
import { type Block, section, withData } from "./blocks.ts";
import brief from "./brief.md";
import { historyBlocks, openFindingBlocks } from "./history.ts";
import type { PromptInput } from "./input.ts";
import { afterLookUps, allLookUpBlocks, draftBlocks, latestLookUpBlocks } from "./look-ups.ts";
import { recallAnswer } from "./recall.ts";
import { subjectBlocks } from "./subject.ts";
import { termBlocks } from "./terms.ts";
import { yardstickBlocks } from "./yardstick.ts";

function complaint(reason: FollowUpReason): Block {
  if (reason.kind === "unclean") return section("unclean", { defect: reason.defect });
  if (reason.kind === "unruled") return section("unruled", { ids: reason.ids.join(", ") });
  return section(reason.kind);
}

/** A further turn of a round, in a session that holds the round's first prompt. */
function continuation(input: PromptInput): Block[] {
  const { ask } = input;
  if (ask.purpose === "follow_up") {
    const toRuleOn = [...openFindingBlocks(input), ...draftBlocks(input)];
    return [complaint(ask.reason), ...toRuleOn, section("follow_up")];
  }
  return [...latestLookUpBlocks(input), afterLookUps(input)];
}

/** Says why a new session meets a review that is under way. */
function originBlocks({ review, attempt, session }: PromptInput): Block[] {
  if (session.seen) return [];
  const isAdopted = session.id !== null;
  if (isAdopted) return [section("adopted")];
  return review.rounds.some(({ number }) => number < attempt.round) ? [section("recap")] : [];
}

function taskBlocks({ session, changes }: PromptInput): Block[] {
  if (session.seen && !session.hasAnswered) return [section("unfinished")];
  return session.seen || changes ? [section("look_again")] : [];
}

function closingBlocks(input: PromptInput): Block[] {
  const { ask, attempt, conversation } = input;
  if (ask.purpose === "follow_up") {
    const earlier = withData(section("earlier_answer"), "ANSWER", recallAnswer(ask.earlier));
    return [...earlier, complaint(ask.reason), section("follow_up")];
  }
  const hasLookedUp = requestsIn(attempt, conversation).length > 0;
  return [hasLookedUp ? afterLookUps(input) : section("answer")];
}

export function composePrompt(input: PromptInput): Block[] {
  if (input.subject.sent === "nothing") return continuation(input);
  return [
    ...(input.session.seen ? [] : [{ words: brief.trim() }]),
    ...termBlocks(input),
    ...originBlocks(input),
    ...yardstickBlocks(input),
    ...subjectBlocks(input),
    ...historyBlocks(input),
    ...taskBlocks(input),
    ...allLookUpBlocks(input),
    ...closingBlocks(input),
  ];
}
