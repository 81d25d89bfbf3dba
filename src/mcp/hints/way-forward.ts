// The next step as the author is told it: that step alone, and the call that follows it.

import { asSentence } from "../../api/error.ts";
import { inParts } from "../../api/parts.ts";
import type { Choice, Dispute, Positions, Shortfall, WayForward } from "../../api/way-forward.ts";

const list = (names: readonly string[]): string => names.join(", ");

const choiceOf = <Kind extends Choice["kind"]>(
  { choices }: WayForward,
  kind: Kind,
): Extract<Choice, { kind: Kind }> | undefined =>
  choices.find((choice): choice is Extract<Choice, { kind: Kind }> => choice.kind === kind);

const callAgain = ({ pasted }: WayForward): string =>
  `clonst_review with ${pasted === "nothing" ? "thread_id" : "thread_id, the whole revised content"}`;

function positionLines({ description, reviewer, author }: Positions): string[] {
  const lines = [description];
  if (reviewer) {
    const overruled = " (would close it without the fix that the user ordered)";
    lines.push(`  Reviewer${reviewer.yields ? overruled : ""}: ${reviewer.text}`);
  }
  if (author) lines.push(`  Author (${author.action}): ${author.text}`);
  if (author?.alternative) lines.push(`  Author's alternative: ${author.alternative}`);
  return lines;
}

function withDispute(text: string, { positions, generalRejection }: Dispute): string {
  const lines = [text, ...positions.flatMap(positionLines)];
  if (generalRejection) lines.push(`Author: ${generalRejection}`);
  return lines.join("\n");
}

function revise(way: WayForward): string {
  if (choiceOf(way, "ask_again")) {
    return "supply anything it lacked, and call clonst_review with thread_id.";
  }
  const fix = choiceOf(way, "fix");
  if (!fix) {
    return `No finding is open, but there is no approval. Call ${callAgain(way)} and changes_made, saying what is settled.`;
  }
  const free = fix.findings.filter((id) => !fix.ordered.includes(id));
  const tasks: string[] = [];
  if (fix.ordered.length > 0) tasks.push(`Fix ${list(fix.ordered)}, as the user ordered.`);
  if (free.length > 0) tasks.push(`Check ${list(free)}; fix or reject with a reason.`);
  return `${tasks.join(" ")} Then call ${callAgain(way)} and responses.`;
}

const askQuestions = (way: WayForward): string =>
  `Put ${list(way.questions)} to the user word for word, and change nothing until they answer. ` +
  `Apply the answer, then call ${callAgain(way)} and decisions: [{id, answer}], in their words.`;

const alsoAsk = ({ questions }: WayForward): string =>
  questions.length > 0 ? ` Also put ${list(questions)} to them word for word, for decisions.` : "";

function finish(way: WayForward): string {
  if (way.questions.length > 0) return askQuestions(way);
  return "Give the user a short summary and seal it with clonst_report_summary.";
}

function breakDeadlock(way: WayForward, dispute: Dispute): string {
  const findings = list(dispute.positions.map(({ id }) => id));
  const text =
    `Deadlock on ${findings}. Show the user both positions and let them rule.${alsoAsk(way)} ` +
    `Make any fix that they order, then call ${callAgain(way)} and ` +
    'decisions: [{id, ruling: "fix" or "waive", answer}].';
  return withDispute(text, dispute);
}

function chooseAtLimit(way: WayForward, dispute: Dispute): string {
  const options = [
    `allow more rounds (revise, then call ${callAgain(way)}, responses and a higher max_rounds)`,
  ];
  if (choiceOf(way, "waive")) {
    options.push('waive findings (decisions: [{id, ruling: "waive", answer}])');
  }
  const absent = choiceOf(way, "ask_absent");
  if (absent) options.push(`retry ${list(absent.seats)} (thread_id alone)`);
  const text =
    "Show the user where things stand and let them choose: " +
    `${list(options)}, or stop unapproved.${alsoAsk(way)}`;
  return withDispute(text, dispute);
}

function describeShortfall(shortfall: Shortfall): string {
  const { reviewer } = shortfall;
  switch (shortfall.cause) {
    case "blocked":
      return asSentence(`${reviewer} could not finish the review: ${shortfall.by}`);
    case "unreadable":
      return `${reviewer}'s answer could not be read cleanly.`;
    case "inconsistent":
      return `${reviewer}'s answer contradicts itself or skips an open finding.`;
  }
}

const checkpoint = (why: string, then: string): string =>
  `${why} Show the user where things stand and ask whether to go on. If so: ${then}`;

export function wayForwardForModel(way: WayForward): string {
  const { situation } = way;
  switch (situation.reason) {
    case "consensus":
      return `Consensus. ${finish(way)}`;
    case "accepted":
      return `No consensus: the user accepted the work by waiving what stood against it. ${finish(way)}`;
    case "limit":
      return chooseAtLimit(way, situation.dispute);
    case "deadlock":
      return breakDeadlock(way, situation.dispute);
    case "question":
      return askQuestions(way);
    case "absent": {
      const { failures } = situation;
      const absent = failures.map(({ seat, parts }) => inParts(seat, parts));
      const why = failures.map(({ kind }, index) => `${absent[index]} did not answer (${kind}).`);
      const orDrop = choiceOf(way, "drop_absent")
        ? ", or, if the user drops it, with the remaining reviewers"
        : "";
      return checkpoint(
        why.join(" "),
        `call clonst_review with thread_id alone to ask only ${list(absent)} again${orDrop}.`,
      );
    }
    case "partial":
      return checkpoint(situation.shortfalls.map(describeShortfall).join(" "), revise(way));
    case "stalled":
      return checkpoint(
        `${situation.rounds} rounds in a row did not lower the open findings.`,
        revise(way),
      );
    case "long":
      return checkpoint(`${situation.rounds} rounds without consensus.`, revise(way));
    case "findings":
      return revise(way);
  }
}
