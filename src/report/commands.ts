// The command for each thing that a person can do after a round.

import { BLANKS } from "../api/blanks.ts";
import type { Choice, Situation, WayForward } from "../api/way-forward.ts";
import { STEP_FOR } from "../ledger/next-step.ts";
import {
  checkAsksEveryPart,
  uncheckedIn,
  wayToCheck,
  type WayToCheck,
} from "../ledger/remaining.ts";
import type { Review, Round } from "../ledger/state.ts";
import { wayForward } from "../ledger/way-forward.ts";
import { shellWord } from "../text/shell-word.ts";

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

const isCheckpoint = ({ reason }: Situation): boolean => STEP_FOR[reason] === "checkpoint";

/** At a checkpoint the person decides, so the waiver that is always theirs is spelled out. */
function choicesForPerson({ choices, situation }: WayForward): Choice[] {
  if (!isCheckpoint(situation)) return choices;
  return choices.flatMap((choice): Choice[] =>
    choice.kind === "reject" ? [choice, { kind: "waive", findings: choice.findings }] : [choice],
  );
}

function commandFor(choice: Choice, { situation, pasted }: WayForward): OfferedCommand {
  const revision = pasted === "all" ? ["- < REVISED_FILE"] : [];
  switch (choice.kind) {
    case "fix":
      return { label: `Fix ${list(choice.findings)}, then`, flags: revision };
    case "reject": {
      const first = choice.findings.slice(0, 1);
      const which = choice.findings.length > 1 ? "a finding" : list(first);
      const aside = isCheckpoint(situation) ? "" : " (--waive overrules it)";
      const flags = withWords("--reject", first, BLANKS.reason);
      return { label: `Or dispute ${which}${aside}`, flags };
    }
    case "order_fix":
      return {
        label: `Side with the reviewer: fix ${list(choice.findings)}, then`,
        flags: [...fixOrders(choice.findings), ...revision],
      };
    case "waive": {
      const effect = situation.reason === "deadlock" ? "overrule the reviewer" : "accept the risk";
      return {
        label: `Or ${effect}, and waive ${list(choice.findings)}`,
        flags: withWords("--waive", choice.findings, BLANKS.reason),
      };
    }
    case "allow_round": {
      const limit = ["--max-rounds", String(choice.maxRounds)];
      if (choice.findings.length === 0) return { label: "Allow one more round", flags: limit };
      return {
        label: `Fix ${list(choice.findings)}, and allow one more round`,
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
  const commands = choicesForPerson(way).map((choice) => commandFor(choice, way));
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

function commandToCheck(round: Round): OfferedCommand {
  const command = TO_CHECK[wayToCheck(round)];
  if (!checkAsksEveryPart(round)) return command;
  return { ...command, label: `${command.label}, which reviews every part again` };
}

/** Empty where nothing is left to do. */
export function commandsAfter(review: Review): OfferedCommand[] {
  const round = review.rounds.at(-1);
  if (review.failure?.hint.kind === "do_not_resend") return [];
  if (!round || review.failure || review.running) {
    return [{ label: "To try this round again", flags: [] }];
  }
  const commands = commandsFor(wayForward(review, round));
  if (commands.length > 0) return commands;
  if (round.changedSince.length > 0) {
    commands.push({ label: "To review what was edited meanwhile", flags: [] });
  }
  if (uncheckedIn(round).length > 0) commands.push(commandToCheck(round));
  return commands;
}
