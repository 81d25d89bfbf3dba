// Which conversation rules on which finding.

import type { SnapshotSummary } from "../../api/subject.ts";
import type { Conversation } from "../outcome.ts";
import { type Attempt, type Finding, openFindings, type Review } from "../state.ts";

/** One conversation, with the attempt and the review that it belongs to. */
export interface Speaker {
  review: Review;
  attempt: Attempt;
  conversation: Conversation;
}

/** The open findings of a reviewer that the user dropped pass to the rest of the panel. */
export function judgesOf(finding: Finding, { panel }: Attempt): string[] {
  if (finding.status !== "open") return finding.judges;
  const remaining = finding.judges.filter((seat) => panel.includes(seat));
  return remaining.length > 0 ? remaining : [...panel];
}

/** It stays with the part that raised it. Where there is no such part, it goes to that of its file. */
export function partOf(
  point: Pick<Finding, "part" | "file">,
  { parts }: SnapshotSummary,
): number | null {
  const raisedIn = parts?.find(({ id }) => id === point.part);
  const holdsFile = parts?.find(({ files }) => files.includes(point.file ?? ""));
  return (raisedIn ?? holdsFile ?? parts?.[0])?.id ?? null;
}

export const isInOwnPart = (speaker: Speaker, point: Pick<Finding, "part" | "file">): boolean =>
  partOf(point, speaker.attempt.snapshot) === speaker.conversation.part;

/** Whether another part shows the point's file, or a piece of it. */
export function reachesOtherPart(speaker: Speaker, { file }: Pick<Finding, "file">): boolean {
  const { parts = [] } = speaker.attempt.snapshot;
  const others = parts.filter(({ id }) => id !== speaker.conversation.part);
  return file !== null && others.some(({ files }) => files.includes(file));
}

export const isJudgeOf = ({ attempt, conversation }: Speaker, finding: Finding): boolean =>
  judgesOf(finding, attempt).includes(conversation.seat);

/** A reviewer speaks of its own findings, and of waived ones, since all are told of a waiver. */
export const maySpeakOf = (speaker: Speaker, finding: Finding): boolean =>
  isJudgeOf(speaker, finding) || finding.status === "waived";

export const findingsToRuleOn = (speaker: Speaker): Finding[] =>
  openFindings(speaker.review).filter(
    (finding) => isJudgeOf(speaker, finding) && isInOwnPart(speaker, finding),
  );
