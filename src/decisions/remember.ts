// Keeps a decision that the user made in one review for the whole repository.

import { wordsOf } from "../answer/schema.ts";
import { decisionKey, type StandingDecision } from "../api/standing-decision.ts";
import type { Decision, ReviewEvent } from "../ledger/events.ts";
import { decisionsToldIn } from "../ledger/standing.ts";
import { findingById, type Review } from "../ledger/state.ts";
import { SHARED_FILE } from "../settings/shared/schema.ts";
import { type DecisionEditor, editOwnDecisions } from "../store/decisions.ts";
import type { Home } from "../store/home.ts";
import { type Project, projectAround } from "../subject/shared-settings/read.ts";
import { localMinute } from "../text/time.ts";
import { redactedWords } from "./for-round.ts";
import { listDecisions, nextId, sharedIdsIn } from "./list.ts";
import { repositoryIdOf } from "./own.ts";

interface Remembered {
  events: ReviewEvent[];
  warnings: string[];
}

interface Point extends Pick<StandingDecision, "point" | "file" | "quote"> {
  /** The keys of the standing decisions that the new one takes the place of. */
  replaces: string[];
}

function pointOf(review: Review, id: string): Point {
  const told = review.rounds.flatMap(({ attempt }) => decisionsToldIn(attempt));
  const earlier = review.remembered.filter(({ from }) => from === id);
  const replaces = earlier.map(({ decision }) => decision.key);
  const finding = findingById(review, id);
  if (finding) {
    // In pasted text, a file's name is the reviewer's guess, and no later subject would hold it.
    const file = review.lastAttempt?.snapshot.origin ? finding.file : null;
    return { point: wordsOf(finding), file, quote: finding.quote, replaces };
  }
  const question = review.questions.find((each) => each.id === id);
  const challenged = told.findLast(({ key }) => key === question?.challenges);
  if (challenged) replaces.push(challenged.key);
  return { point: question?.text ?? id, file: challenged?.file ?? null, quote: null, replaces };
}

async function rememberOne(
  editor: DecisionEditor,
  { project, review }: { project: Project; review: Review },
  { id: from, ruling, answer }: Decision,
): Promise<Remembered> {
  const { replaces, file, ...point } = pointOf(review, from);
  // It may be shared later, so its credentials go even where the user sends them to reviewers.
  const words = await redactedWords({ ...point, answer }, { redact_secrets: true });
  const id = nextId([...editor.usedIds, ...sharedIdsIn(project)]);
  const made = { id, ...words, ruling, file, date: localMinute(new Date()).slice(0, 10) };
  const key = decisionKey(made);

  const listed = await listDecisions(project, editor.decisions);
  const known = listed.find((each) => each.key === key && each.applies);
  if (!known) editor.save({ ...made, shared_as: null });
  const warnings: string[] = [];
  for (const old of listed.filter((each) => each !== known && replaces.includes(each.key))) {
    if (old.own) editor.forget(old.own.id);
    if (old.shared) warnings.push(`${old.id} still stands in ${SHARED_FILE}. Take it out there.`);
  }

  const decision = { ...made, id: known?.id ?? id, key, shared: known?.shared ?? false };
  const isRecorded = review.remembered.some(
    (each) => each.from === from && each.decision.key === key && each.decision.id === decision.id,
  );
  return { events: isRecorded ? [] : [{ type: "remembered", from, decision }], warnings };
}

/** `ids` name findings and questions on which the review holds a decision. */
export async function remember(
  home: Home,
  review: Review,
  ids: readonly string[],
): Promise<Remembered> {
  const all: Remembered = { events: [], warnings: [] };
  const origin = review.lastAttempt?.snapshot.origin;
  const { target, project_path } = review.settings;
  // A pull request is read in Clonst's own copy, but its decisions belong to the user's clone.
  const root = origin?.pull ? target?.root : origin?.root;
  const folder = root ?? project_path ?? review.folder;
  const project = await projectAround(folder);
  if (origin?.pull && project?.repository !== origin.repository) {
    all.warnings.push(
      `The decision on ${ids.join(", ")} holds for this review alone, which was not begun in a clone of the pull request's repository.`,
    );
    return all;
  }
  if (!project) {
    all.warnings.push(
      `The decision on ${ids.join(", ")} holds for this review alone. A standing decision belongs to a git repository, and ${folder} is in none.`,
    );
    return all;
  }
  const repositoryId = await repositoryIdOf(home, project);
  for (const id of ids) {
    const decision = review.decisions.findLast((each) => each.id === id);
    if (!decision) continue;
    const { events, warnings } = await editOwnDecisions(home, repositoryId, (editor) =>
      rememberOne(editor, { project, review }, decision),
    );
    all.events.push(...events);
    all.warnings.push(...warnings);
  }
  return all;
}
