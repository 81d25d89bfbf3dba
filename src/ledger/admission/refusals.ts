// The reasons to refuse a round. Each gives null where it does not apply.

import { ClonstError } from "../../api/error.ts";
import { ids } from "../describe.ts";
import type { Notes } from "../events.ts";
import { deadlockedFindings, isAtLimit } from "../next-step.ts";
import { openQuestions, type Review, type Round } from "../state.ts";
import { wayForward } from "../way-forward.ts";
import type { Submission } from "./submission.ts";

export function pendingDecision(review: Review, round: Round): ClonstError | null {
  const deadlocked = deadlockedFindings(review);
  const questions = openQuestions(review);
  if (deadlocked.length + questions.length === 0) return null;
  const lines = [
    `The review waits for a decision on ${ids([...deadlocked, ...questions])}.`,
    ...questions.map(({ id, text }) => `${id}: ${text}`),
  ];
  const way = wayForward(review, round, deadlocked.length > 0 ? "deadlock" : "question");
  return new ClonstError("decision_pending", lines.join("\n"), {
    hint: { kind: "way_forward", way },
  });
}

export function roundLimit(review: Review, round: Round, call: Submission): ClonstError | null {
  const limit = call.settings.max_rounds;
  if (!isAtLimit(review, limit)) return null;
  const message = `This review has reached its limit of rounds, ${limit}, so this submission was not reviewed.`;
  const way = wayForward(review, round, "limit");
  return new ClonstError("round_limit", message, { hint: { kind: "way_forward", way } });
}

export function missingFix(
  round: Round,
  call: Submission,
  notes: Notes | null,
): ClonstError | null {
  const { settings, snapshot, project } = call;
  const claimed = notes?.responses.filter(({ action }) => action === "fixed") ?? [];
  const isUnchanged = snapshot.subject_hash === round.attempt.snapshot.subject_hash;
  // With the project open, the fix may lie outside the subject. Not so for a whole pull request.
  const isWholePull = settings.target?.scope === "pr" && !settings.target.paths;
  if (claimed.length === 0 || !isUnchanged || (project?.path && !isWholePull)) return null;

  const message = `${ids(claimed)} is said to be fixed, but the subject is the same as in round ${round.number}.`;
  const scope = settings.target?.scope ?? null;
  const root = snapshot.origin?.root ?? null;
  return new ClonstError("nothing_to_review", message, {
    hint: { kind: "include_fix", scope, root },
  });
}
