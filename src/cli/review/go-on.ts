// What a person does after a round, and the command for each choice.
import { deadlockedFindings, isAtLimit, needsUser, nextStep } from "../../review/next-step.ts";
import { openFindings, openQuestions, type Review } from "../../review/state.ts";
import { shellWord } from "../scope.ts";

export interface Choice {
  label: string;
  flags: string[];
}

function choicesOnFindings(review: Review): Choice[] {
  const deadlocked = deadlockedFindings(review).map(({ id }) => id);
  if (deadlocked.length > 0) {
    const [ids, them] = [deadlocked.join(", "), deadlocked.length > 1 ? "them" : "it"];
    return [
      { label: `Deadlock on ${ids}: you decide. Fix ${them}, then`, flags: deadlocked.flatMap((id) => ["--fix", id]) },
      { label: "Or overrule the reviewer", flags: deadlocked.flatMap((id) => ["--waive", `${id}="why"`]) },
    ];
  }
  const open = openFindings(review).map(({ id }) => id);
  if (open.length === 0) return [];
  return [
    { label: `Fix ${open.join(", ")}, then`, flags: [] },
    { label: "Or dispute a finding (--waive overrules it)", flags: ["--reject", `${open[0]}="why"`] },
  ];
}

function choicesAtLimit(review: Review, rounds: number): Choice[] {
  const open = openFindings(review).map(({ id }) => id);
  const rulings = deadlockedFindings(review).flatMap(({ id }) => ["--fix", id]);
  const fixed = open.length > 0 ? `Fix ${open.join(", ")}, and allow` : "Allow";
  const more = {
    label: `The round limit is reached. ${fixed} one more`,
    flags: ["--max-rounds", String(rounds + 1), ...rulings],
  };
  if (open.length === 0) return [more];
  return [more, { label: "Or accept the work as it is", flags: open.flatMap((id) => ["--waive", `${id}="why"`]) }];
}

function choicesOnAbsence({ rounds }: Review): Choice[] {
  const round = rounds.at(-1);
  const absent = round?.absent.map(({ seat }) => seat) ?? [];
  if (!round || absent.length === 0) return [];
  const rest = round.attempt.panel.filter((seat) => !absent.includes(seat));
  return [
    { label: `To ask ${absent.join(", ")} again`, flags: [] },
    { label: `To go on without ${absent.join(", ")}`, flags: ["--reviewer", shellWord(rest.join(","))] },
  ];
}

/** Empty where nothing is left to do. */
export function choicesAfter(review: Review): Choice[] {
  const round = review.rounds.at(-1);
  if (!round || review.failure || review.running) return [{ label: "To try this round again", flags: [] }];
  const isDone = nextStep(review) === "done";
  if (isDone && !needsUser(review)) {
    return round.changedSince.length > 0 ? [{ label: "To review what was edited meanwhile", flags: [] }] : [];
  }
  const atLimit = !isDone && isAtLimit(review, review.settings.max_rounds);
  const choices = [
    ...(atLimit ? choicesAtLimit(review, round.number) : choicesOnFindings(review)),
    ...choicesOnAbsence(review),
  ];
  const questions = openQuestions(review).map(({ id }) => id);
  if (questions.length === 0) {
    return choices.length > 0
      ? choices
      : [{ label: "There is no approval yet. To ask again", flags: ["--note", '"what is settled"'] }];
  }
  // No round runs while a question is open, so each command carries the answers.
  const answers = questions.flatMap((id) => ["--decide", `${id}="your answer"`]);
  if (choices.length === 0) return [{ label: `Answer ${questions.join(", ")}`, flags: answers }];
  return choices.map(({ label, flags }, at) => ({
    label: at === 0 ? `Answer ${questions.join(", ")}. ${label}` : label,
    flags: [...answers, ...flags],
  }));
}
