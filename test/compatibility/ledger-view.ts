// All that the rules decided in a review, in a form that does not depend on how the state is kept.

import { hasConsensus, isAcceptedByUser, nextStep } from "../../src/ledger/next-step.ts";

const pick = (object, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, object[key]]));

const roundView = (round) => ({
  ...pick(round, "number step stalled dropped"),
  answers: round.answers.map((answer) => pick(answer, "seat inFull approves objections risks")),
  carried: round.carried.map(({ seat }) => seat),
  absent: round.absent.map(({ seat }) => seat),
});

export function ledgerView(review) {
  const view = {
    findings: review.findings.map((finding) =>
      pick(finding, "id status title severity file line judges failedRejections history"),
    ),
    questions: review.questions.map((question) => pick(question, "id text round decision")),
    rounds: review.rounds.map(roundView),
    consensus: hasConsensus(review),
    accepted: isAcceptedByUser(review),
    step: nextStep(review),
    failure: review.failure?.kind ?? null,
  };
  return JSON.parse(JSON.stringify(view));
}
