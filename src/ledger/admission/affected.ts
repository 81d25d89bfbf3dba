// Which conversations a new round must ask. In a subject of several parts, the rest keep their answers.

import { allConversations, isSameConversation } from "../conversation/turns.ts";
import { objectsOnlyToWaived } from "../next-step.ts";
import type { Conversation } from "../outcome.ts";
import { partOf } from "../rules/assign-findings.ts";
import { isAskedIn } from "../rules/questions.ts";
import {
  type Answer,
  openFindings,
  pendingDecisions,
  type Review,
  type Round,
  standingAnswers,
} from "../state.ts";
import type { Submission } from "./submission.ts";

export const standingAnswerIn = (round: Round, conversation: Conversation): Answer | undefined =>
  standingAnswers(round).find((answer) => isSameConversation(answer, conversation));

function partChanged(round: Round, call: Submission, { part }: Conversation): boolean {
  const before = round.attempt.snapshot.parts?.find(({ id }) => id === part);
  const now = call.snapshot.parts?.find(({ id }) => id === part);
  return before?.hash !== now?.hash;
}

function reliesOnWhatChanged(review: Review, call: Submission, each: Conversation): boolean {
  const { files = [], outside = {}, searches = [] } = call.outdated ?? {};
  const turns = review.turns.filter((turn) => isSameConversation(turn, each));
  // A command in the reviewer's own shell may have read any file, as `grep -r` does.
  if (turns.some((turn) => turn.end?.commands.length)) return files.length > 0;
  const shown = new Set(turns.flatMap((turn) => turn.lookedUp?.files ?? []));
  if ([...files, ...Object.keys(outside)].some((file) => shown.has(file))) return true;
  const requests = turns.flatMap((turn) => turn.end?.reading?.look_up ?? []);
  return requests.some(({ search }) => search !== null && searches.includes(search));
}

/** Only the reviewer that asked a question can check that its part follows the user's answer. */
function questionWasAnswered(review: Review, { reading }: Answer): boolean {
  const decided = new Set(pendingDecisions(review).map(({ id }) => id));
  return review.questions.some(({ id, asked }) => decided.has(id) && isAskedIn(reading, asked));
}

function hasOpenFinding(review: Review, call: Submission, { part }: Conversation): boolean {
  const inherited = (call.inherited ?? []).map(({ finding }) => ({ ...finding, part: null }));
  const findings = [...openFindings(review), ...inherited];
  return findings.some((finding) => partOf(finding, call.snapshot) === part);
}

function isAffected(review: Review, round: Round, call: Submission, each: Conversation): boolean {
  const answer = standingAnswerIn(round, each);
  if (!answer) return true;
  if (!answer.approves && !objectsOnlyToWaived(review, answer)) return true;
  if (partChanged(round, call, each) || hasOpenFinding(review, call, each)) return true;
  return reliesOnWhatChanged(review, call, each) || questionWasAnswered(review, answer);
}

export function affectedConversations(
  review: Review,
  round: Round,
  call: Submission,
): Conversation[] {
  const all = allConversations(call);
  const hasSameYardstick = round.attempt.yardstick === call.yardstick && !call.standingChanged;
  if (!call.snapshot.parts || !hasSameYardstick) return all;

  const affected = all.filter((each) => isAffected(review, round, call, each));
  if (affected.length > 0) return affected;
  // Somebody must hear what the call brings. That is whoever still has a doubt, else the first part.
  const doubting = all.filter((each) => standingAnswerIn(round, each)?.reading.unchecked.length);
  return doubting.length > 0 ? doubting : all.filter(({ part }) => part === all[0]?.part);
}
