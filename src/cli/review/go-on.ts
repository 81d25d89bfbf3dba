// What a person does after a round, and the command for each choice.
import { deadlockedFindings, isAtLimit, needsUser, nextStep } from "../../ledger/next-step.ts";
import { openFindings, openQuestions, type Review, standingAnswers } from "../../ledger/state.ts";
import { shellWord } from "../scope.ts";
import { BLANKS } from "./options.ts";

interface Choice {
  label: string;
  flags: string[];
  /** Whether the subject is to be changed first. */
  revises?: boolean;
}

const withReason = (flag: string, ids: string[]): string[] =>
  ids.flatMap((id) => [flag, `${id}="${BLANKS.reason}"`]);

function choicesOnFindings(review: Review): Choice[] {
  const deadlocked = deadlockedFindings(review).map(({ id }) => id);
  if (deadlocked.length > 0) {
    const [ids, them] = [deadlocked.join(", "), deadlocked.length > 1 ? "them" : "it"];
    return [
      {
        label: `Deadlock on ${ids}: you decide. Fix ${them}, then`,
        flags: deadlocked.flatMap((id) => ["--fix", id]),
        revises: true,
      },
      { label: "Or overrule the reviewer", flags: withReason("--waive", deadlocked) },
    ];
  }
  const open = openFindings(review).map(({ id }) => id);
  if (open.length === 0) return [];
  return [
    { label: `Fix ${open.join(", ")}, then`, flags: [], revises: true },
    {
      label: "Or dispute a finding (--waive overrules it)",
      flags: withReason("--reject", open.slice(0, 1)),
    },
  ];
}

function choicesAtLimit(review: Review, rounds: number): Choice[] {
  const open = openFindings(review).map(({ id }) => id);
  const rulings = deadlockedFindings(review).flatMap(({ id }) => ["--fix", id]);
  const fixed = open.length > 0 ? `Fix ${open.join(", ")}, and allow` : "Allow";
  const more = {
    label: `The round limit is reached. ${fixed} one more`,
    flags: ["--max-rounds", String(rounds + 1), ...rulings],
    revises: open.length > 0,
  };
  if (open.length === 0) return [more];
  return [more, { label: "Or accept the work as it is", flags: withReason("--waive", open) }];
}

function choicesOnAbsence({ rounds }: Review): Choice[] {
  const round = rounds.at(-1);
  const absent = round?.absent.map(({ seat }) => seat) ?? [];
  if (!round || absent.length === 0) return [];
  const rest = round.attempt.panel.filter((seat) => !absent.includes(seat));
  return [
    { label: `To ask ${absent.join(", ")} again`, flags: [] },
    {
      label: `To go on without ${absent.join(", ")}`,
      flags: ["--reviewer", shellWord(rest.join(","))],
    },
  ];
}

/** Empty where nothing is left to do. */
export function choicesAfter(review: Review): Choice[] {
  const round = review.rounds.at(-1);
  if (!round || review.failure || review.running) {
    return [{ label: "To try this round again", flags: [] }];
  }
  const isDone = nextStep(review) === "done";
  if (isDone && !needsUser(review)) {
    return round.changedSince.length > 0
      ? [{ label: "To review what was edited meanwhile", flags: [] }]
      : [];
  }
  const atLimit = !isDone && isAtLimit(review, review.settings.max_rounds);
  const choices = [
    ...(atLimit ? choicesAtLimit(review, round.number) : choicesOnFindings(review)),
    ...choicesOnAbsence(review),
  ];
  const questions = openQuestions(review).map(({ id }) => id);
  if (questions.length === 0) {
    if (choices.length > 0) return choices;
    // An answer that fell short is asked for again as it is. One given in full would only be repeated.
    const flags = standingAnswers(round).every(({ inFull }) => inFull)
      ? ["--note", '"what is settled"']
      : [];
    return [{ label: "There is no approval yet. To ask again", flags }];
  }
  // No round runs while a question is open, so each command carries the answers.
  const answers = questions.flatMap((id) => ["--decide", `${id}="${BLANKS.answer}"`]);
  if (choices.length === 0) return [{ label: `Answer ${questions.join(", ")}`, flags: answers }];
  return choices.map(({ label, flags, ...rest }, at) => ({
    ...rest,
    label: at === 0 ? `Answer ${questions.join(", ")}. ${label}` : label,
    flags: [...answers, ...flags],
  }));
}
