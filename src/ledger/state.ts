// A review as the fold of its journal gives it. Results and reports are pure functions of this.

import type { AskedQuestion, Reading } from "../answer/schema.ts";
import type { Failure } from "../api/error.ts";
import type { RecordedDecision } from "../api/standing-decision.ts";
import type { Step } from "../api/vocabulary.ts";
import type {
  Access,
  Background,
  LookedUp,
  Decision,
  Notes,
  RoundStart,
  Settings,
  TurnEnd,
  TurnStart,
} from "./events.ts";
import type { Conversation, FindingUpdate, HistoryEntry, MinorDefect } from "./outcome.ts";

export type { HistoryEntry };

/** So many failed rejections of one finding are a deadlock, which only the user can end. */
export const DEADLOCK_REJECTIONS = 2;

/** Its words are those with which it was first raised. Its place is the latest one that was found. */
export interface Finding extends Omit<FindingUpdate, "failed_rejections"> {
  failedRejections: number;
}

export interface Question {
  id: string;
  asked: AskedQuestion;
  /** The question, its reason and its options, as one text. */
  text: string;
  reviewer: string;
  round: number;
  /** The key of the standing decision whose reason it doubts. */
  challenges?: string | undefined;
  decision: Decision | null;
}

export interface TurnRecord extends TurnStart {
  round: number;
  startedAt: string;
  /** Null while it runs, or where its program died. */
  end: TurnEnd | null;
  /** What Clonst found, where the turn asked to see code. */
  lookedUp: LookedUp | null;
}

/** One try at a round. */
export interface Attempt extends RoundStart {
  startedAt: string;
  /** Its `project_path` is the project that was really open. */
  settings: Settings;
  background: Background;
  /** How many of the review's `notes` and `decisions` the reviewers are told. */
  noteCount: number;
  decisionCount: number;
  turns: TurnRecord[];
}

/** What a reviewer said in one conversation of a round, its follow-up included. */
export interface Answer extends Conversation {
  /** The turn whose answer stands. */
  turn: number;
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

export interface Absence extends Conversation {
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
  /** Earlier answers that still apply, from conversations that were not asked again. */
  carried: Answer[];
  absent: Absence[];
  /** Seats of the round before that the user took off the panel. */
  dropped: string[];
  changedSince: string[];
  warnings: string[];
  openFindings: number;
  /** Rounds in a row, since the last checkpoint, that did not lower `openFindings`. */
  stalled: number;
  /** These two are as the round left them. A later decision of the user can change the next step. */
  consensus: boolean;
  step: Step;
}

/** What a reviewer's program remembers between turns. */
export interface Session {
  /** Null where the next turn starts a new session. */
  id: string | null;
  /** The latest attempt whose subject the reviewer was sent, and replied to, in this session. */
  seen: Attempt | null;
  /** False where its last reply only asked to see code. */
  hasAnswered: boolean;
  /** What it was last told about reading the project. */
  access: Access | null;
  /** What the provider wants back in the next turn, whichever session that is in. */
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
  /** The standing decisions that the user made here, each with its finding or question. */
  remembered: { from: string; decision: RecordedDecision }[];
  findings: Finding[];
  minorDefects: MinorDefect[];
  questions: Question[];
  rounds: Round[];
  /** Every turn, those of failed attempts too: they cost tokens all the same. */
  turns: TurnRecord[];
  /** Seconds by round number. */
  seconds: Map<number, number>;
  sessions: Map<string, Session>;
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
  project_closed: false,
  review_focus: "all",
  language: null,
  max_rounds: null,
  plan: null,
  reviewers: null,
  split: null,
  models: null,
};

export const openFindings = (review: Review): Finding[] =>
  review.findings.filter(({ status }) => status === "open");

export const openQuestions = (review: Review): Question[] =>
  review.questions.filter(({ decision }) => !decision);

export const findingById = (review: Review, id: string | null): Finding | undefined =>
  review.findings.find((finding) => finding.id === id);

export function nextRoundNumber(review: Review): number {
  const latest = review.rounds.at(-1);
  return latest ? latest.number + 1 : (review.adoptedAtRound ?? 1);
}

/** What the author has declared since the last round that counts. */
export const pendingNotes = (review: Review): Notes[] =>
  review.notes.slice(review.rounds.at(-1)?.attempt.noteCount ?? 0);

export const pendingDecisions = (review: Review): Decision[] =>
  review.decisions.slice(review.rounds.at(-1)?.attempt.decisionCount ?? 0);

/** The answers that a round's outcome rests on, in the panel's order. */
export function standingAnswers({ attempt, answers, carried }: Round): Answer[] {
  const byPart = [...answers, ...carried].toSorted(
    (one, other) => (one.part ?? 0) - (other.part ?? 0),
  );
  return attempt.panel.flatMap((seat) => byPart.filter((answer) => answer.seat === seat));
}

/** The user's order to fix a finding, where that is their last word on it. */
export function fixOrder({ history }: Finding): HistoryEntry | undefined {
  const last = history.findLast(({ by }) => by === "user");
  return last?.action === "fix" ? last : undefined;
}

/** Something was handed in after the latest round, whose verdict says nothing about it. */
export const hasUnreviewedSubmission = (review: Review): boolean =>
  review.submittedInputs !== (review.rounds.at(-1)?.attempt.inputs ?? null);
