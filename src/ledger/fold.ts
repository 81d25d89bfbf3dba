// Builds a review from the events of its journal. It applies facts, and holds no rule.

import { applyOutcome, updateFinding } from "./apply-outcome.ts";
import { NO_SESSION, sessionKey, sessionOf } from "./conversation/sessions.ts";
import type { Decision, EventOf, Notes, StampedEvent, TurnEnd } from "./events.ts";
import { replayRound } from "./format-1/replay-round.ts";
import { findingById, nextRoundNumber, NO_SETTINGS, type Review, type Session } from "./state.ts";

const NO_BACKGROUND = { commit_messages: null, plan_context: null, conventions: null };

export function openedReview(event: EventOf<"opened">): Review {
  const sessions = new Map<string, Session>();
  if (event.adopted_at_round !== null) {
    sessions.set(sessionKey("codex", null), { ...NO_SESSION, id: event.thread_id });
  }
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
    remembered: [],
    findings: [],
    minorDefects: [],
    questions: [],
    rounds: [],
    turns: [],
    seconds: new Map(),
    sessions,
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

function applyDecision(review: Review, decision: Decision): void {
  review.decisions.push(decision);
  const question = review.questions.find(({ id }) => id === decision.id);
  if (question) question.decision = decision;

  const finding = findingById(review, decision.id);
  if (!finding || !decision.ruling) return;
  const round = nextRoundNumber(review);
  finding.history.push({ round, by: "user", action: decision.ruling, text: decision.answer });
  finding.failedRejections = 0;
  finding.status = decision.ruling === "waive" ? "waived" : "open";
  delete finding.settled_by;
}

function reopenFinding(review: Review, id: string): void {
  const finding = findingById(review, id);
  if (!finding) return;
  const text = "The standing decision no longer applies.";
  finding.history.push({ round: nextRoundNumber(review), by: "user", action: "reopened", text });
  finding.status = "open";
  delete finding.settled_by;
}

function applyNotes(review: Review, notes: Notes): void {
  review.notes.push(notes);
  const round = nextRoundNumber(review);
  for (const { id, action, reason, alternative } of notes.responses) {
    const entry = { round, by: "author", action, text: reason, alternative };
    findingById(review, id)?.history.push(entry);
    const minorDefect = review.minorDefects.find((defect) => defect.id === id);
    if (minorDefect) minorDefect.status = action === "fixed" ? "fixed" : "declined";
  }
}

function applySubmission(review: Review, event: EventOf<"submitted">): void {
  review.settings = { ...review.settings, ...event.settings };
  review.submittedInputs = event.inputs;
  review.closed = false;
  review.failure = null;
  if (event.notes) applyNotes(review, event.notes);
}

function startAttempt(review: Review, event: EventOf<"round_started">): void {
  const projectPath = event.project ? event.project.path : review.settings.project_path;
  const attempt = {
    ...event,
    startedAt: event.at,
    settings: { ...review.settings, project_path: projectPath },
    background: event.background ?? NO_BACKGROUND,
    noteCount: review.notes.length,
    decisionCount: review.decisions.length,
    turns: [],
  };
  review.running = attempt;
  review.lastAttempt = attempt;
  review.failure = null;
  review.submittedInputs = event.inputs;
}

function startTurn(review: Review, event: EventOf<"turn_started">): void {
  if (!review.running) return;
  const part = event.part ?? null;
  const turn = {
    ...event,
    part,
    round: review.running.round,
    startedAt: event.at,
    end: null,
    lookedUp: null,
  };
  review.running.turns.push(turn);
  review.turns.push(turn);
}

function finishTurn(review: Review, end: TurnEnd): void {
  const turn = review.running?.turns.find((each) => each.turn === end.turn);
  if (!turn) return;
  turn.end = end;

  let session = sessionOf(review, turn);
  if (end.compacted || end.retry_in_new_session) {
    session = NO_SESSION;
  } else if (end.reading && end.session) {
    const hasAnswered = end.reading.look_up.length === 0;
    const access = turn.access ?? null;
    session = { ...session, id: end.session, seen: review.running, hasAnswered, access };
  }
  review.sessions.set(sessionKey(turn.reviewer, turn.part), { ...session, memo: end.memo });
}

function applyLookUp(review: Review, event: EventOf<"looked_up">): void {
  const turn = review.running?.turns.find((each) => each.turn === event.turn);
  if (turn) turn.lookedUp = event;
}

function finishAttempt(review: Review, event: EventOf<"round_finished">): void {
  const attempt = review.running;
  if (!attempt) return;
  review.running = null;
  const earlierSeconds = review.seconds.get(attempt.round) ?? 0;
  review.seconds.set(attempt.round, earlierSeconds + event.seconds);

  // Journals of format 1 recorded no outcome.
  const round = event.outcome
    ? applyOutcome(review, attempt, event.outcome)
    : replayRound(review, attempt);
  if (!round) return;
  round.finishedAt = event.at;
  round.changedSince = event.changed_since;
  review.collected = false;
}

/** Moves a review on by one event, in place. */
export function applyEvent(review: Review, event: StampedEvent): void {
  review.updatedAt = event.at;
  switch (event.type) {
    case "opened":
      break;
    case "decided":
      for (const decision of event.decisions) applyDecision(review, decision);
      break;
    case "remembered":
      review.remembered = review.remembered.filter(({ from }) => from !== event.from);
      review.remembered.push({ from: event.from, decision: event.decision });
      break;
    case "reopened":
      for (const id of event.findings) reopenFinding(review, id);
      break;
    case "submitted":
      applySubmission(review, event);
      break;
    case "inherited":
      for (const finding of event.findings) updateFinding(review, finding);
      break;
    case "round_started":
      startAttempt(review, event);
      break;
    case "turn_started":
      startTurn(review, event);
      break;
    case "turn_finished":
      finishTurn(review, event);
      break;
    case "looked_up":
      applyLookUp(review, event);
      break;
    case "round_finished":
      finishAttempt(review, event);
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
  }
}
