// Checks what the author and the user say about findings and questions against the ledger.

import { isDeepStrictEqual } from "node:util";
import { idOf } from "../answer/fields.ts";
import { invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { argumentTerm, phrase } from "../api/phrase.ts";
import type { ReviewRequest } from "../api/request.ts";
import type { Decision, Notes } from "./events.ts";
import { findingById, openQuestions, type Review } from "./state.ts";

function unknownId(argument: string, id: string, known: readonly { id: string }[]): Error {
  const message = phrase`${argumentTerm(argument)} names "${id}", which this review does not have.`;
  if (known.length === 0) return invalidInput(message, { kind: "drop_replies", argument });
  return invalidInput(message, advice(`Use one of ${known.map((each) => each.id).join(", ")}.`));
}

function refuseRepeats(argument: string, entries: readonly { id: string }[]): void {
  const repeated = entries.find(
    ({ id }, index) => entries.findIndex((other) => other.id === id) < index,
  );
  if (repeated) {
    throw invalidInput(
      phrase`${argumentTerm(argument)} names ${repeated.id} twice.`,
      advice("Give one entry for each id."),
    );
  }
}

type StatedResponse = NonNullable<ReviewRequest["responses"]>[number];

function checkedResponse(
  review: Review | null,
  stated: StatedResponse,
): Notes["responses"][number] {
  const { action, reason = "", alternative = "" } = stated;
  const id = idOf(stated.id);
  const known = [...(review?.findings ?? []), ...(review?.minorDefects ?? [])];
  if (!known.some((each) => each.id === id)) throw unknownId("responses", stated.id, known);
  if (action === "rejected" && !reason.trim()) {
    throw invalidInput(
      `The rejection of ${id} has no \`reason\`.`,
      advice("Say why the demand is wrong: the reviewer must answer it."),
    );
  }
  return { id, action, reason, alternative };
}

const unlessBlank = (text = ""): string => (text.trim() ? text : "");

/** Null where the author declares nothing. */
export function declaredNotes(review: Review | null, request: ReviewRequest): Notes | null {
  const responses = (request.responses ?? []).map((stated) => checkedResponse(review, stated));
  refuseRepeats("responses", responses);
  const changes_made = unlessBlank(request.changes_made);
  const changes_rejected = unlessBlank(request.changes_rejected);
  if (responses.length === 0 && !changes_made && !changes_rejected) return null;
  return { responses, changes_made, changes_rejected };
}

function checkedDecision(
  review: Review | null,
  stated: NonNullable<ReviewRequest["decisions"]>[number],
): Decision {
  const { answer = "", ruling = null } = stated;
  const id = idOf(stated.id);
  const known = [...(review?.questions ?? []), ...(review?.findings ?? [])];
  if (!known.some((each) => each.id === id)) throw unknownId("decisions", stated.id, known);
  const isFinding = id.startsWith("F");
  if (isFinding && !ruling) {
    throw invalidInput(`The decision on ${id} has no \`ruling\`.`, { kind: "ask_for_ruling" });
  }
  if (!isFinding && !answer.trim()) {
    throw invalidInput(`The decision on ${id} has no \`answer\`.`, { kind: "ask_for_answer" });
  }
  if (stated.remember && ruling === "waive" && !answer.trim()) {
    throw invalidInput(
      `The waiver of ${id} has no \`answer\`, and a standing decision needs its reason.`,
      { kind: "ask_for_answer" },
    );
  }
  return { id, answer, ruling: isFinding ? ruling : null, relayed: false };
}

/** The call's decisions that the review does not hold yet. */
export function decisionsOf(review: Review | null, request: ReviewRequest): Decision[] {
  const stated = (request.decisions ?? []).map((decision) => checkedDecision(review, decision));
  refuseRepeats("decisions", stated);
  if (!review) return [];
  return stated.filter((decision) => {
    const contested =
      review.collected && (findingById(review, decision.id)?.failedRejections ?? 0) > 0;
    const held = review.decisions.findLast(({ id }) => id === decision.id);
    return contested || !isDeepStrictEqual(held, decision);
  });
}

export const idsToRemember = ({ decisions = [] }: ReviewRequest): string[] =>
  decisions.filter(({ remember }) => remember).map(({ id }) => idOf(id));

/** A changed context answers the open questions, for a caller that knows no `decisions`. */
export function relayedAnswers(
  review: Review | null,
  { context = "", decisions = [] }: ReviewRequest,
): Decision[] {
  const answersByName = decisions.some(({ id }) => idOf(id).startsWith("Q"));
  if (!review || answersByName || context.trim() === "") return [];
  if (context.trim() === review.settings.context?.trim()) return [];
  // A context cannot answer a question that its writer has not been shown.
  return openQuestions(review)
    .filter(({ round }) => review.collected || round !== review.rounds.at(-1)?.number)
    .map(({ id }) => ({ id, answer: context, ruling: null, relayed: true }));
}
