// A reviewer that asks to see code may already list required changes. They are drafts: what it then
// sees may refute them. But a draft is never dropped in silence, since it may be a real defect.

import { mergeReadings } from "../../answer/merge.ts";
import { isSameDemand, quotesSameLine } from "../../answer/sameness.ts";
import type { Demand, Reading } from "../../answer/schema.ts";
import { isSameConversation, lastRoundAnswered } from "../conversation/turns.ts";
import type { Speaker } from "./assign-findings.ts";

export interface Draft {
  id: string;
  demand: Demand;
}

const restates = (later: Demand, { id, demand }: Draft): boolean =>
  later.repeats === id || isSameDemand(later, demand);

/** A required change in other words is taken for the draft on its line, if that line has only one. */
function rewords(later: Demand, draft: Draft, drafts: readonly Draft[]): boolean {
  if (later.quote === null || later.repeats !== draft.demand.repeats) return false;
  const onItsLine = drafts.filter(({ demand }) => quotesSameLine(later, demand));
  return onItsLine.length === 1 && onItsLine[0] === draft;
}

function withdraws({ defect, rulings }: Reading, { id }: Draft): boolean {
  return defect === null && rulings.some((each) => each.id === id && each.ruling !== "upheld");
}

/** Also those of an attempt in which the reviewer then failed, which would otherwise be lost. */
function requestsSinceLastAnswer({ review, conversation }: Speaker): Reading[] {
  const answeredRound = lastRoundAnswered(review, conversation)?.number ?? 0;
  return review.turns
    .filter((turn) => turn.round > answeredRound && isSameConversation(turn, conversation))
    .flatMap(({ end, lookedUp }) => (end?.reading && lookedUp ? end.reading : []));
}

/** The drafts that no later request has withdrawn. They are named P1, P2 and so on. */
export function draftsOf(speaker: Speaker): Draft[] {
  let drafts: Draft[] = [];
  let count = 0;
  for (const reading of requestsSinceLastAnswer(speaker)) {
    const earlier = drafts.filter((draft) => !withdraws(reading, draft));
    const added = mergeReadings([], reading)
      .required_changes.filter((demand) => !earlier.some((draft) => restates(demand, draft)))
      .map((demand, index) => ({ id: `P${count + index + 1}`, demand }));
    count += added.length;
    drafts = [...earlier, ...added];
  }
  return drafts;
}

/** The answer, with each draft that it neither restates, in either list, nor withdraws. */
export function withDrafts(answer: Reading, drafts: readonly Draft[]): Reading {
  const stated = [...answer.required_changes, ...answer.minor_defects];
  const forgotten = drafts
    .filter((draft) => !withdraws(answer, draft))
    .filter((draft) => !stated.some((demand) => restates(demand, draft)))
    .filter((draft) => !answer.required_changes.some((demand) => rewords(demand, draft, drafts)));
  return {
    ...answer,
    required_changes: [...answer.required_changes, ...forgotten.map(({ demand }) => demand)],
    rulings: answer.rulings.filter((ruling) => !drafts.some(({ id }) => id === ruling.id)),
  };
}
