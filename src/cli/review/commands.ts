// The command for each thing that a person can do after a round.

import type { Choice, WayForward } from "../../api/way-forward.ts";
import { uncheckedIn, wayToCheck, type WayToCheck } from "../../ledger/remaining.ts";
import type { Review } from "../../ledger/state.ts";
import { wayForward } from "../../ledger/way-forward.ts";
import { shellWord } from "../scope.ts";
import { BLANKS } from "./options.ts";

export interface OfferedCommand {
  label: string;
  /** What follows `clonst review --thread ID`. */
  flags: string[];
}

const TO_CHECK: Record<WayToCheck, OfferedCommand> = {
  open_project: {
    label: "To let the reviewer verify that in the project",
    flags: ["--read-project"],
  },
  ask_again: {
    label: "To have the reviewer verify that in one more round",
    flags: ["--note", '"Look up what you could not verify."'],
  },
  add_to_subject: {
    label: "To have that verified, hand in the code that it names",
    flags: ["- < FILE_WITH_THE_CODE"],
  },
};

const list = (names: readonly string[]): string => names.join(", ");

const withWords = (flag: string, ids: readonly string[], blank: string): string[] =>
  ids.flatMap((id) => [flag, `${id}="${blank}"`]);

const fixOrders = (ids: readonly string[]): string[] => ids.flatMap((id) => ["--fix", id]);

function commandFor(choice: Choice, { situation, pasted }: WayForward): OfferedCommand {
  const revision = pasted === "all" ? ["- < REVISED_FILE"] : [];
  switch (choice.kind) {
    case "fix":
      return { label: `Fix ${list(choice.findings)}, then`, flags: revision };
    case "reject":
      return {
        label: "Or dispute a finding (--waive overrules it)",
        flags: withWords("--reject", choice.findings.slice(0, 1), BLANKS.reason),
      };
    case "order_fix": {
      const them = choice.findings.length > 1 ? "them" : "it";
      return {
        label: `Deadlock on ${list(choice.findings)}: you decide. Fix ${them}, then`,
        flags: [...fixOrders(choice.findings), ...revision],
      };
    }
    case "waive":
      return {
        label:
          situation.reason === "limit" ? "Or accept the work as it is" : "Or overrule the reviewer",
        flags: withWords("--waive", choice.findings, BLANKS.reason),
      };
    case "allow_round": {
      const limit = ["--max-rounds", String(choice.maxRounds)];
      if (choice.findings.length === 0) {
        return { label: "The round limit is reached. Allow one more", flags: limit };
      }
      return {
        label: `The round limit is reached. Fix ${list(choice.findings)}, and allow one more`,
        flags: [...limit, ...fixOrders(choice.deadlocked), ...revision],
      };
    }
    case "ask_absent":
      return { label: `To ask ${list(choice.seats)} again`, flags: [] };
    case "drop_absent":
      return {
        label: `To go on without ${list(choice.seats)}`,
        flags: ["--reviewer", shellWord(choice.remaining.join(","))],
      };
    case "ask_again":
      return { label: "There is no approval yet. To ask again", flags: [] };
    case "explain":
      return {
        label: "There is no approval yet. To ask again",
        flags: ["--note", '"what is settled"'],
      };
  }
}

export function commandsFor(way: WayForward): OfferedCommand[] {
  const commands = way.choices.map((choice) => commandFor(choice, way));
  if (way.questions.length === 0) return commands;
  // No round runs while a question is open, so each command carries the answers.
  const answers = withWords("--decide", way.questions, BLANKS.answer);
  const answerFirst = `Answer ${list(way.questions)}`;
  if (commands.length === 0) return [{ label: answerFirst, flags: answers }];
  return commands.map(({ label, flags }, index) => ({
    label: index === 0 ? `${answerFirst}. ${label}` : label,
    flags: [...answers, ...flags],
  }));
}

/** Empty where nothing is left to do. */
export function commandsAfter(review: Review): OfferedCommand[] {
  const round = review.rounds.at(-1);
  if (!round || review.failure || review.running) {
    return [{ label: "To try this round again", flags: [] }];
  }
  const commands = commandsFor(wayForward(review, round));
  if (commands.length > 0) return commands;
  if (round.changedSince.length > 0) {
    commands.push({ label: "To review what was edited meanwhile", flags: [] });
  }
  if (uncheckedIn(round).length > 0) commands.push(TO_CHECK[wayToCheck(round)]);
  return commands;
}
