// All of a review that a comment may tell. Every foreign text in it has passed `makePublic`.

import { placeOf } from "../../ledger/describe.ts";
import { uncheckedIn } from "../../ledger/remaining.ts";
import { openQuestions, type Question, type Review, standingAnswers } from "../../ledger/state.ts";
import { orderedFindings, reasonAndOptions } from "../ledger.ts";
import { type Outcome, outcomeOf } from "../outcome.ts";
import { publicCautionsOf } from "../overview.ts";
import { inPlainWords } from "../plain-words.ts";
import { isFinding, type Point } from "../points.ts";

/** Takes secrets and local paths out of a text. */
export type MakePublic = (text: string) => Promise<string>;

export interface PublicPoint {
  /** For finding its line and its comment. None of its words may be shown. */
  source: Point;
  id: string;
  status: Point["status"];
  severity: "critical" | "major" | "minor";
  place: string;
  title: string;
  detail: string;
  /** Why it is no longer open, in the words of whoever closed it. */
  ruling: string;
}

export interface LabelledText {
  label: string;
  text: string;
}

export interface Digest {
  outcome: Outcome;
  round: number | null;
  reviewers: string[];
  points: PublicPoint[];
  questions: LabelledText[];
  unchecked: LabelledText[];
  cautions: LabelledText[];
  omitted: string[];
}

const EDITED = "edited while the reviewer worked";
const CLOSING_ACTIONS = new Set(["resolved", "withdrawn", "waive"]);

function rulingOn(point: Point): string {
  if (point.status === "open" || !isFinding(point)) return "";
  return point.history.findLast(({ action }) => CLOSING_ACTIONS.has(action))?.text ?? "";
}

async function publicPoint(point: Point, makePublic: MakePublic): Promise<PublicPoint> {
  return {
    source: point,
    id: point.id,
    status: point.status,
    severity: isFinding(point) ? point.severity : "minor",
    place: await makePublic(placeOf(point)),
    title: await makePublic(point.title),
    detail: await makePublic(point.detail),
    ruling: await makePublic(rulingOn(point)),
  };
}

function questionText(question: Question): string {
  const details = reasonAndOptions(question).map(({ label, texts }) =>
    [`${label}:`, ...texts.map((text) => `- ${text}`)].join("\n"),
  );
  return [question.asked.question, ...details].join("\n\n");
}

/** With `publicFiles`, no other file is named as left out: a review also lists the user's untracked ones. */
export async function digestOf(
  review: Review,
  makePublic: MakePublic,
  publicFiles?: ReadonlySet<string>,
): Promise<Digest> {
  const all = (texts: readonly string[]): Promise<string[]> =>
    Promise.all([...new Set(texts)].map(makePublic));
  const labelled = async (label: string, text: string): Promise<LabelledText> => ({
    label,
    text: await makePublic(text),
  });
  const round = review.rounds.at(-1);
  const unchecked = round ? uncheckedIn(round) : [];
  const answers = round ? standingAnswers(round) : [];
  const edited = (round?.changedSince ?? []).map((file) => ({ file, reason: EDITED }));
  const allOmitted = [...edited, ...(round?.attempt.snapshot.omitted ?? [])];
  const omitted = allOmitted.filter(({ file }) => publicFiles?.has(file) ?? true);
  const points = [...orderedFindings(review), ...review.minorDefects];
  return {
    outcome: outcomeOf(review),
    round: round?.number ?? null,
    reviewers: await all(
      answers.map(({ reviewer, model }) => (model ? `${reviewer} (${model})` : reviewer)),
    ),
    points: await Promise.all(points.map((point) => publicPoint(point, makePublic))),
    questions: await Promise.all(
      openQuestions(review).map((question) => labelled(question.id, questionText(question))),
    ),
    unchecked: await Promise.all(unchecked.map((text, at) => labelled(`Point ${at + 1}`, text))),
    cautions: await Promise.all(
      publicCautionsOf(review).map(({ label, texts }) => labelled(label, texts.join("\n\n"))),
    ),
    omitted: await all(omitted.map(({ file, reason }) => `${file} (${inPlainWords(reason)})`)),
  };
}
