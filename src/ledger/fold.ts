import type { StampedEvent, TurnEnd } from "./events.ts";
import { recordDecision, recordResponses } from "./findings.ts";
import { finishRound, startRound } from "./finish-round.ts";
import { nextRoundNumber, NO_SETTINGS, type Review, reviewerState } from "./state.ts";

export function openedReview(event: Extract<StampedEvent, { type: "opened" }>): Review {
  const adopted = event.adopted_at_round !== null;
  return {
    threadId: event.thread_id,
    reportId: event.report_id,
    author: event.author,
    folder: event.folder,
    adoptedAtRound: event.adopted_at_round,
    openedAt: event.at,
    updatedAt: event.at,
    settings: NO_SETTINGS,
    notes: [],
    decisions: [],
    findings: [],
    questions: [],
    rounds: [],
    turns: [],
    seconds: new Map(),
    reviewers: new Map(
      adopted ? [["codex", { session: event.thread_id, answered: null, memo: {} }]] : [],
    ),
    running: null,
    lastAttempt: null,
    failure: null,
    collected: true,
    closed: false,
    summary: null,
    summaryRound: 0,
    submittedInputs: null,
  };
}

function finishTurn(review: Review, end: TurnEnd): void {
  const turn = review.running?.turns.find((each) => each.turn === end.turn);
  if (!turn) return;
  turn.end = end;
  const state = { ...reviewerState(review, turn.reviewer), memo: end.memo };
  if (end.compacted || end.retry_in_new_session) {
    Object.assign(state, { session: null, answered: null });
  } else if (end.reading && end.session) {
    Object.assign(state, { session: end.session, answered: review.running });
  }
  review.reviewers.set(turn.reviewer, state);
}

/** Moves a review on by one event, in place. */
export function applyEvent(review: Review, event: StampedEvent): void {
  const { running } = review;
  review.updatedAt = event.at;
  switch (event.type) {
    case "decided":
      for (const decision of event.decisions) {
        recordDecision(review, decision, nextRoundNumber(review));
      }
      break;
    case "submitted":
      Object.assign(review, {
        settings: { ...review.settings, ...event.settings },
        closed: false,
        failure: null,
      });
      review.submittedInputs = event.inputs;
      if (event.notes) {
        review.notes.push(event.notes);
        recordResponses(review, event.notes, nextRoundNumber(review));
      }
      break;
    case "round_started":
      startRound(review, event, event.at);
      break;
    case "turn_started":
      if (running) {
        const turn = { ...event, round: running.round, startedAt: event.at, end: null };
        running.turns.push(turn);
        review.turns.push(turn);
      }
      break;
    case "turn_finished":
      finishTurn(review, event);
      break;
    case "round_finished":
      if (running) {
        review.seconds.set(running.round, (review.seconds.get(running.round) ?? 0) + event.seconds);
        finishRound(review, running, event.at, event.changed_since);
      }
      break;
    case "collected":
      review.collected = true;
      break;
    case "sealed":
      review.summary = event.summary;
      review.summaryRound = review.rounds.at(-1)?.number ?? 0;
      break;
    case "closed":
      review.closed = true;
      break;
    case "opened":
      break;
  }
}
