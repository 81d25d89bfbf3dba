// Plays calls and answers through the real rules, with no files and no processes.
import * as fc from "fast-check";
import { readAnswer } from "../../src/answer/read.ts";
import { ClonstError } from "../../src/api/error.ts";
import { admit } from "../../src/ledger/admit.ts";
import { applyEvent, openedReview } from "../../src/ledger/fold.ts";
import { decisionsOf, notesOf, relayedAnswers } from "../../src/ledger/replies.ts";
import { nextTurn } from "../../src/ledger/seat.ts";
import { resultOf } from "../../src/mcp/result/review.ts";
import { submissionEvents } from "../../src/round/opening.ts";
import { answer, demand, question } from "../support/answers.ts";
import { END, TURN } from "../support/turns.ts";

export const THREAD = "00000000-0000-4000-8000-000000000001";
export const CHECKPOINT_EVERY = 4;
const at = "2026-01-01T00:00:00.000Z";

const findingId = fc.constantFrom("F1", "F2", "F3");
const few = (item, maxLength = 2) => fc.array(item, { maxLength });
const rarely = (item, otherwise?) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: 4 }, { arbitrary: item, weight: 1 });

const message = fc
  .record({
    verdict: fc.constantFrom("APPROVED", "CHANGES_NEEDED"),
    required_changes: few(
      fc
        .tuple(fc.constantFrom("Race", "Leak", "Loss"), rarely(findingId, null))
        .map(([title, repeats]) => demand(title, { repeats })),
    ),
    rulings: few(
      fc.record({
        id: findingId,
        ruling: fc.constantFrom("resolved", "resolved", "withdrawn", "upheld"),
        reason: fc.constant("r"),
      }),
      4,
    ),
    questions: rarely(few(fc.constantFrom("Euros?", "Email?").map(question)), []),
    blocked_by: rarely(fc.constant("No schema"), null),
  })
  .map((fields) => JSON.stringify(answer(fields)));

/** A null message is a failed turn. */
const turn = fc.record({
  message: fc.oneof(
    { arbitrary: message, weight: 8 },
    {
      arbitrary: fc.constantFrom(null, "Prose.", '{"verdict":"APPROVED","required_changes":[]}'),
      weight: 3,
    },
  ),
  compacted: rarely(fc.constant(true), false),
});

const request = fc.record({
  content: fc.constantFrom(undefined, "a", "b", "c"),
  context: rarely(fc.constantFrom("x", "y")),
  changes_made: rarely(fc.constant("Changed.")),
  max_rounds: fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 20 },
    { arbitrary: fc.integer({ min: 1, max: 6 }), weight: 1 },
  ),
  reviewers: rarely(fc.constantFrom(["codex"], ["codex", "claude"], ["claude", "gemini"])),
  responses: rarely(
    few(
      fc.record({
        id: findingId,
        action: fc.constantFrom("fixed", "rejected"),
        reason: fc.constant("r"),
      }),
      1,
    ),
  ),
  decisions: rarely(
    few(
      fc.record({
        id: fc.constantFrom("F1", "F2", "Q1", "Q2"),
        answer: fc.constant("Yes"),
        ruling: fc.constantFrom("fix", "waive"),
      }),
      1,
    ),
  ),
});

export const scenario = fc.array(
  fc.record({ request, turns: fc.array(turn, { minLength: 1, maxLength: 4 }) }),
  {
    maxLength: 16,
    size: "max",
  },
);

export function simulation() {
  const opened = {
    type: "opened",
    thread_id: THREAD,
    report_id: "r",
    author: null,
    folder: "/p",
    adopted_at_round: null,
  };
  const review = openedReview({ ...opened, at });
  const events = [opened];
  const add = (event) => (
    events.push(structuredClone(event)),
    applyEvent(review, { ...event, at })
  );

  function runAttempt(attempt, reply) {
    for (const seat of attempt.asked) {
      for (let plan; (plan = nextTurn(review, attempt, seat, []));) {
        const { message, compacted } = reply(seat);
        const known = review.reviewers.get(seat);
        const common = { turn: review.turns.length + 1, session: known?.session ?? null };
        const sent = known?.answered ? "difference" : "whole";
        add({
          type: "turn_started",
          ...TURN,
          ...common,
          seat,
          reviewer: seat,
          purpose: plan.purpose,
          sent,
        });
        const failure = message === null ? { kind: "timeout", message: "m", hint: "h" } : null;
        add({
          type: "turn_finished",
          ...END,
          ...common,
          session: "s",
          reading: message && readAnswer(message),
          failure,
          compacted,
        });
      }
    }
    add({ type: "round_finished", seconds: 1, changed_since: [] });
  }

  function play({ content, context, max_rounds, reviewers, ...rest }, reply) {
    const [decisions, notes] = [decisionsOf(review, rest), notesOf(review, rest)];
    add({
      type: "decided",
      decisions: [...decisions, ...relayedAnswers(review, { context, ...rest })],
    });
    const named = Object.entries({
      context,
      max_rounds,
      reviewers,
      content: content && { hash: content, blob: content },
    });
    const settings = {
      ...review.settings,
      ...Object.fromEntries(named.filter(([, value]) => value)),
    };
    const [hash, panel] = [settings.content?.hash ?? "first", settings.reviewers ?? ["codex"]];
    const snapshot = {
      key: hash,
      subject_hash: hash,
      rules_hash: "",
      origin: null,
      files: 0,
      omitted: [],
    };
    const inputs = JSON.stringify([hash, settings.context, panel]);
    const waives = decisions.some(({ ruling }) => ruling === "waive");
    const call = {
      settings,
      notes,
      decides: decisions.length > 0,
      waives,
      panel,
      snapshot,
      inputs,
      plan_blob: null,
      language: null,
      warnings: [],
    };
    const admission = admit(review, call);
    submissionEvents(
      { config: { suggested_max_rounds: CHECKPOINT_EVERY } },
      review,
      call,
      admission,
    ).forEach(add);
    if (admission.kind === "refused") throw admission.error;
    if (review.running) runAttempt(review.running, reply);
    if (review.failure) throw ClonstError.from(review.failure);
    add({ type: "collected" });
    const delivery = {
      session_log: "",
      report_path: null,
      report_error: null,
      warnings: [],
      repeated: admission.repeated === true,
    };
    return { ...resultOf(review, review.rounds.at(-1), delivery), inputs };
  }

  /** `reply` gives a seat's next turn, or is a list of turns that is gone through in a circle. */
  function call(given, reply) {
    let next = 0;
    try {
      return play(given, Array.isArray(reply) ? () => reply[next++ % reply.length] : reply);
    } catch (error) {
      if (error instanceof ClonstError) return { status: "error", kind: error.kind };
      throw error;
    }
  }
  return { review, events, call };
}
