// Applies today's rules to an attempt's answers. The result is recorded, and never worked out again.

import { isDeepStrictEqual } from "node:util";
import { countsAsRound, enterAnswers } from "../apply-outcome.ts";
import { attemptWarnings } from "../attempt-warnings.ts";
import { absencesIn } from "../conversation/retry.ts";
import { answersIn, askedConversations } from "../conversation/turns.ts";
import { hasConsensus, nextStep } from "../next-step.ts";
import type { FindingUpdate, Outcome, RecordedAnswer } from "../outcome.ts";
import { type Places, withPlaces } from "../places.ts";
import { type Answer, type Attempt, findingById, openFindings, type Review } from "../state.ts";
import { judgesOf, partOf } from "./assign-findings.ts";
import { closeFindings } from "./close-findings.ts";
import { recordAnswer } from "./record-answer.ts";
import { weighAnswer } from "./weigh-answer.ts";

/** A copy that the rules may change. Only the journal changes the review itself. */
function workingCopyOf(review: Review, attempt: Attempt): Review {
  return {
    ...review,
    findings: review.findings.map((finding) => ({
      ...finding,
      judges: judgesOf(finding, attempt),
      part: partOf(finding, attempt.snapshot),
      history: [...finding.history],
    })),
    minorDefects: review.minorDefects.map((defect) => ({ ...defect })),
    questions: [...review.questions],
    rounds: review.rounds.map((round) => ({ ...round })),
  };
}

function takeAnswers(review: Review, attempt: Attempt): Answer[] {
  // All are weighed before any is recorded, so that the panel's order decides nothing.
  const weighed = askedConversations(attempt).flatMap((conversation) => {
    const replies = answersIn(attempt, conversation);
    const last = replies.at(-1);
    if (!last) return [];
    const speaker = { review, attempt, conversation, reviewer: last.turn.reviewer };
    const earlier = replies.slice(0, -1).map(({ reading }) => reading);
    return [{ speaker, turn: last.turn, answer: weighAnswer(speaker, earlier, last.reading) }];
  });
  return weighed.map(({ speaker, turn, answer }) => ({
    ...speaker.conversation,
    ...answer,
    ...recordAnswer(speaker, answer.reading),
    turn: turn.turn,
    reviewer: turn.reviewer,
    model: turn.end?.model ?? null,
    effort: turn.end?.effort ?? null,
  }));
}

function stalledRounds(review: Review): number {
  const previous = review.rounds.at(-2);
  if (!previous || openFindings(review).length < previous.openFindings) return 0;
  return previous.step === "checkpoint" ? 1 : previous.stalled + 1;
}

function recordedAnswer(attempt: Attempt, answer: Answer): RecordedAnswer {
  const ofTurn = attempt.turns.find(({ turn }) => turn === answer.turn)?.end?.reading;
  return {
    seat: answer.seat,
    part: answer.part,
    turn: answer.turn,
    merged: isDeepStrictEqual(answer.reading, ofTurn) ? null : answer.reading,
    in_full: answer.inFull,
    approves: answer.approves,
    objections: answer.objections,
    demand_ids: answer.demandIds,
    risks: answer.risks,
  };
}

function findingUpdates(review: Review, copy: Review): FindingUpdate[] {
  return copy.findings.flatMap((finding) => {
    const known = findingById(review, finding.id);
    if (isDeepStrictEqual(finding, known)) return [];
    const { failedRejections, history, ...fields } = finding;
    const added = history.slice(known?.history.length ?? 0);
    return [{ ...fields, failed_rejections: failedRejections, history: added }];
  });
}

const NOTHING_DECIDED: Omit<Outcome, "absent"> = {
  answers: [],
  findings: [],
  minor_defects: [],
  questions: [],
  warnings: [],
  stalled: 0,
  consensus: false,
  step: "continue",
};

/** Where a reviewer has just quoted a finding's code anew, its own word on the place stands. */
function placesNotQuotedAnew(places: Places, review: Review, copy: Review): Places {
  const isQuotedAnew = (id: string): boolean =>
    findingById(copy, id)?.excerpt !== findingById(review, id)?.excerpt;
  return new Map([...places].filter(([id]) => !isQuotedAnew(id)));
}

export function decideRound(review: Review, attempt: Attempt, places: Places = new Map()): Outcome {
  const copy = workingCopyOf(review, attempt);
  const answers = takeAnswers(copy, attempt);
  const absent = absencesIn(attempt, answers);
  if (!countsAsRound(attempt, answers)) return { ...NOTHING_DECIDED, absent };

  const warnings = attemptWarnings(attempt, answers);
  const round = enterAnswers(copy, attempt, { answers, absent, warnings });
  closeFindings(copy, round, answers);
  round.stalled = stalledRounds(copy);

  const placed = withPlaces(copy, placesNotQuotedAnew(places, review, copy));
  const newQuestions = copy.questions.slice(review.questions.length);
  return {
    answers: answers.map((answer) => recordedAnswer(attempt, answer)),
    absent,
    findings: findingUpdates(review, placed),
    minor_defects: placed.minorDefects.filter(
      (defect, index) => !isDeepStrictEqual(defect, review.minorDefects[index]),
    ),
    questions: newQuestions.map(({ round: _round, decision: _decision, ...stated }) => stated),
    warnings,
    stalled: round.stalled,
    consensus: hasConsensus(copy),
    step: nextStep(copy),
  };
}
