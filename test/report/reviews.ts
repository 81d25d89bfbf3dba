// Builds reviews the way the product does: by folding events.

import { readAnswer } from "../../src/answer/read.ts";
import { usageOf } from "../../src/api/usage.ts";
import { applyEvent, openedReview } from "../../src/ledger/fold.ts";
import { decideRound } from "../../src/ledger/rules/decide-round.ts";
import { nextRoundNumber } from "../../src/ledger/state.ts";
import { resultOf } from "../../src/mcp/result/review.ts";

const THREAD = "7c9e6679-7425-40de-944b-e07fc1f90ae7";
const VENDORS = { codex: "openai", claude: "anthropic", gemini: "google" };

export const PATHS = { journal: `/clonst/logs/${THREAD}.jsonl`, raw: `/clonst/logs/raw/${THREAD}` };

export const open = (more = {}) =>
  openedReview({
    type: "opened",
    at: "2026-03-09T10:12:00.000Z",
    thread_id: THREAD,
    report_id: "2026-03-09-7c9e6679",
    author: "claude-code",
    folder: "/srv/shop",
    adopted_at_round: null,
    ...more,
  });

export function add(review, ...events) {
  for (const event of events) applyEvent(review, { at: "2026-03-09T10:14:00.000Z", ...event });
  return review;
}

export const approval = (more = {}) => ({
  critique: "Sound.",
  required_changes: [],
  verdict: "APPROVED",
  ...more,
});

export const objection = (demands, more = {}) => ({
  critique: "Not yet.",
  required_changes: demands.map((demand) =>
    typeof demand === "string" ? { title: demand } : demand,
  ),
  verdict: "CHANGES_NEEDED",
  ...more,
});

export const ruling = (id, verdict, reason = "") => ({ id, ruling: verdict, reason });
export const response = (id, action, reason = "", alternative = "") => ({
  id,
  action,
  reason,
  alternative,
});
export const failure = (kind, message) => ({ kind, message, hint: "Try again." });

export const decide = (review, id, answer, more = {}) =>
  add(review, {
    type: "decided",
    decisions: [{ id, answer, ruling: null, relayed: false, ...more }],
  });

/** A demand that quotes `lines[at]`, where `lines` starts at `first`. */
export function quoting(demand, file, first, lines, at) {
  const excerpt = { first_line: first, lines, quoted_lines: 1 };
  return {
    ...demand,
    file,
    line: first + at,
    quote: lines[at],
    anchor: { anchored: true, excerpt },
  };
}

function readingOf(answer) {
  if (typeof answer === "string") return readAnswer(answer);
  const reading = readAnswer(
    JSON.stringify(answer, (key, value) => (key === "anchor" ? undefined : value)),
  );
  reading.required_changes.forEach((demand, index) =>
    Object.assign(demand, answer.required_changes[index]?.anchor),
  );
  return reading;
}

export function takeTurn(
  review,
  { reviewer = "codex", seat = reviewer, purpose = "review", sent = "whole", answer, ...end },
) {
  const turn = review.turns.length + 1;
  const start = {
    turn,
    seat,
    part: null,
    reviewer,
    purpose,
    sent,
    session: null,
    project_path: review.settings.project_path,
    deadline: 0,
  };
  const spent = answer
    ? { model: "model-a", effort: "high", usage: usageOf(12_000, 9000, 500) }
    : {};
  const blank = {
    failure: null,
    model: null,
    effort: null,
    usage: null,
    commands: [],
    warnings: [],
    quota: null,
  };
  const session = {
    session: "s",
    retry_in_new_session: false,
    compacted: false,
    memo: {},
    recovered: false,
  };
  add(
    review,
    { type: "turn_started", ...start, vendor: VENDORS[reviewer] ?? null },
    {
      type: "turn_finished",
      turn,
      reading: answer ? readingOf(answer) : null,
      ...blank,
      ...session,
      ...spent,
      ...end,
    },
  );
}

export function start(review, { settings = {}, notes, panel = ["codex"], snapshot, ...more } = {}) {
  const round = nextRoundNumber(review);
  const declared = notes
    ? { responses: [], changes_made: "", changes_rejected: "", ...notes }
    : null;
  return add(
    review,
    { type: "submitted", settings, notes: declared, inputs: `inputs ${round}` },
    {
      type: "round_started",
      round,
      retry: false,
      inputs: `inputs ${round}`,
      snapshot: {
        key: "k",
        subject_hash: "s",
        rules_hash: "r",
        origin: null,
        files: 0,
        omitted: [],
        ...snapshot,
      },
      plan_blob: null,
      language: null,
      panel,
      asked: panel,
      checkpoint_every: 5,
      warnings: [],
      ...more,
    },
  );
}

/** One attempt. A turn is an answer, or an object with `answer` or `failure` and any other field of a turn. */
export function play(review, turns, { seconds = 10, changed = [], ...more } = {}) {
  const all = [turns].flat().map((turn) => (turn.answer || turn.failure ? turn : { answer: turn }));
  start(review, {
    panel: [...new Set(all.map((turn) => turn.seat ?? turn.reviewer ?? "codex"))],
    ...more,
  });
  for (const turn of all) takeTurn(review, turn);
  const outcome = decideRound(review, review.running);
  return add(review, { type: "round_finished", seconds, changed_since: changed, outcome });
}

export const latestResult = (review, more = {}) =>
  resultOf(review, review.rounds.at(-1), {
    session_log: PATHS.journal,
    report_path: "/clonst/reports/2026-03-09-7c9e6679.md",
    report_error: null,
    warnings: [],
    repeated: false,
    ...more,
  });
