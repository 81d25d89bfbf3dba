// A review as the fold of its journal gives it. Results and reports are pure functions of this.
import type { Demand, Reading, Ruling } from "../answer/schema.ts";
import type { Failure } from "../api/error.ts";
import type { FindingStatus, Step } from "../api/vocabulary.ts";
import type { Decision, Notes, RoundStart, Settings, TurnEnd, TurnStart } from "./events.ts";

export interface HistoryEntry {
  round: number;
  /** `author`, `user`, or a reviewer's name. */
  by: string;
  action: "raised" | "repeated" | Ruling | "fixed" | "rejected" | "fix" | "waive";
  text: string;
  alternative?: string;
}

/** Its place and quote are those of the latest demand that was found. Its words are those of the first. */
export interface Finding extends Omit<Demand, "repeats"> {
  id: string;
  /** Equal for a demand with the same file, quote and title. */
  key: string;
  status: FindingStatus;
  reviewer: string;
  /** The seats that rule on it: the one that raised it, or the rest of the panel once that is dropped. */
  judges: string[];
  /** How often the author rejected it in vain, since the user last ruled. */
  failedRejections: number;
  history: HistoryEntry[];
}

export interface Question {
  id: string;
  /** Its parts without spacing and letter case, by which a repeat is known. */
  gist: { question: string; reason: string; options: string };
  /** The reviewer's question, its reason and its options. */
  text: string;
  reviewer: string;
  round: number;
  decision: Decision | null;
}

export interface TurnRecord extends TurnStart {
  round: number;
  startedAt: string;
  /** Null while it runs, or where its program died. */
  end: TurnEnd | null;
}

/** One try at a round. */
export interface Attempt extends RoundStart {
  startedAt: string;
  settings: Settings;
  /** How many of the review's `notes` and `decisions` the reviewers are told. */
  noteCount: number;
  decisionCount: number;
  /** An attempt that gets no answer drops nobody. */
  judgesBefore: Map<Finding, string[]>;
  turns: TurnRecord[];
}

/** What one seat said in a round, its follow-up included. */
export interface Answer {
  seat: string;
  reviewer: string;
  reading: Reading;
  inFull: boolean;
  approves: boolean;
  /** The findings that it raised, repeated or upheld. */
  objections: string[];
  /** The finding of each entry of `reading.required_changes`. */
  demandIds: string[];
  /** Its own risks, its questions behind their marker, and its repeats of waived findings. */
  risks: string[];
  model: string | null;
  effort: string | null;
}

interface Absence {
  seat: string;
  failure: Failure;
}

/** A round that counts: at least one reviewer answered. */
export interface Round {
  number: number;
  /** The first attempt that got an answer. It holds the snapshot and the settings. */
  attempt: Attempt;
  finishedAt: string;
  /** What the author declared and the user decided ahead of this round. */
  notes: Notes[];
  decisions: Decision[];
  answers: Answer[];
  /** Earlier answers to the same inputs, from seats that were not asked again. */
  carried: Answer[];
  absent: Absence[];
  /** Seats of the round before that the user took off the panel. */
  dropped: string[];
  changedSince: string[];
  warnings: string[];
  openFindings: number;
  /** Rounds in a row, since the last checkpoint, that did not lower `openFindings`. */
  stalled: number;
  step: Step;
}

export interface ReviewerState {
  /** Null where the next turn starts a new session. */
  session: string | null;
  /** The latest attempt that it answered in that session. */
  answered: Attempt | null;
  memo: Record<string, unknown>;
}

export interface Review {
  threadId: string;
  reportId: string;
  /** The MCP client's name for itself. Null for the command line. */
  author: string | null;
  /** Where the author was working when the review began. */
  folder: string;
  adoptedAtRound: number | null;
  openedAt: string;
  updatedAt: string;
  settings: Settings;
  notes: Notes[];
  decisions: Decision[];
  findings: Finding[];
  questions: Question[];
  rounds: Round[];
  /** Every turn, those of failed attempts too: they cost tokens all the same. */
  turns: TurnRecord[];
  /** Seconds by round number. */
  seconds: Map<number, number>;
  reviewers: Map<string, ReviewerState>;
  /** The attempt that has started and not finished. */
  running: Attempt | null;
  lastAttempt: Attempt | null;
  /** Why the last attempt got no answer. The next submission clears it. */
  failure: Failure | null;
  /** Whether a caller was given the latest round's result. */
  collected: boolean;
  closed: boolean;
  summary: string | null;
  /** The last round that counted when the summary was sealed. */
  summaryRound: number;
  /** The inputs of the latest call that got as far as a snapshot, reviewed or not. */
  submittedInputs: string | null;
}

export const NO_SETTINGS: Settings = {
  content: null,
  target: null,
  context: null,
  project_path: null,
  review_focus: "all",
  language: null,
  max_rounds: null,
  plan: null,
  reviewers: null,
};

export const openFindings = (review: Review): Finding[] =>
  review.findings.filter(({ status }) => status === "open");

export const openQuestions = (review: Review): Question[] =>
  review.questions.filter(({ decision }) => !decision);

export const findingById = (review: Review, id: string | null): Finding | undefined =>
  review.findings.find((finding) => finding.id === id);

export const nextRoundNumber = (review: Review): number =>
  (review.rounds.at(-1)?.number ?? (review.adoptedAtRound ?? 1) - 1) + 1;

/** What the author has declared since the last round that counts. */
export const pendingNotes = (review: Review): Notes[] =>
  review.notes.slice(review.rounds.at(-1)?.attempt.noteCount ?? 0);

export const pendingDecisions = (review: Review): Decision[] =>
  review.decisions.slice(review.rounds.at(-1)?.attempt.decisionCount ?? 0);

/** The answers that a round's outcome rests on, in the panel's order. */
export const standingAnswers = ({ attempt, answers, carried }: Round): Answer[] =>
  attempt.panel.flatMap((seat) =>
    [...answers, ...carried].filter((answer) => answer.seat === seat),
  );

export const reviewerState = (review: Review, reviewer: string): ReviewerState =>
  review.reviewers.get(reviewer) ?? { session: null, answered: null, memo: {} };

/** Something was handed in after the latest round, whose verdict says nothing about it. */
export const hasUnreviewedSubmission = (review: Review): boolean =>
  review.submittedInputs !== (review.rounds.at(-1)?.attempt.inputs ?? null);
