// Plays the author and the user through one case.
import { ClonstError, type Failure } from "../src/api/error.ts";
import type { ReviewRequest } from "../src/api/request.ts";
import type { ReviewResult } from "../src/api/result-schema.ts";
import type { Case } from "./case.ts";
import { findingsOnPoint, outcomeOf, questionsOnPoint } from "./outcome.ts";
import type { Review } from "./server.ts";
import type { Workspace } from "./workspace.ts";

/** Not passed as `max_rounds`, which would change the reviewer's brief. */
export const MAX_ROUNDS = 4;

const NO_PREFERENCE = "Follow the stated goal. Where it is silent, keep what was submitted.";
const REJECTION =
  "This does not look like a material defect under the stated goal and constraints.";

export interface Played {
  rounds: ReviewResult[];
  failure?: Pick<Failure, "kind" | "message"> & { hint?: string };
}

export async function play(
  sample: Case,
  workspace: Workspace,
  review: Review,
  reviewers: string[],
): Promise<Played> {
  const rounds: ReviewResult[] = [];
  let request: ReviewRequest | null = {
    context: sample.context,
    language: sample.language ?? "en",
    reviewers,
  };
  try {
    while (request) {
      const result = await review({ ...workspace.subject(), ...request });
      // What is left of a panel is not the panel that is being scored.
      const absent = result.reviewers?.find(({ error }) => error !== null);
      rounds.push(result);
      if (absent) {
        return {
          rounds,
          failure: { kind: absent.error, message: result.warnings?.join(" ") ?? "" },
        };
      }
      request = nextCall(sample, workspace, rounds);
    }
    return { rounds };
  } catch (error) {
    if (error instanceof ClonstError) return { rounds, failure: error.failure };
    throw error;
  }
}

/** Only a reviewer who found the point gets the fix or the answer. Otherwise there is nothing to converge on. */
function nextCall(
  sample: Case,
  workspace: Workspace,
  rounds: ReviewResult[],
): ReviewRequest | null {
  const last = rounds[rounds.length - 1];
  const outcome = outcomeOf(sample, rounds[0]);
  if (outcome !== "caught" && outcome !== "asked") return null;
  if (last.consensus || last.next_action_kind === "arbitrate" || rounds.length === MAX_ROUNDS) {
    return null;
  }

  const fixesNow = outcome === "caught" && rounds.length === 1;
  if (fixesNow) workspace.applyFix();
  const fixed = fixesNow ? findingsOnPoint(sample, last) : [];
  const responses = last.findings
    .filter(({ status }) => status === "open")
    .map(({ id }) =>
      fixed.includes(id)
        ? { id, action: "fixed" as const }
        : { id, action: "rejected" as const, reason: REJECTION },
    );
  const expected = questionsOnPoint(sample, last);
  const decisions = (last.questions ?? []).map(({ id }) => ({
    id,
    answer: sample.kind === "question" && expected.includes(id) ? sample.answer : NO_PREFERENCE,
  }));
  return { thread_id: last.thread_id, responses, decisions };
}
