// What a post must add or change, given what is there already. Posting twice changes nothing.

import type { PublicPoint } from "../../report/comment/digest.ts";
import {
  closingNotice,
  OUTDATED_NOTICE,
  pointComment,
  titleIn,
} from "../../report/comment/point.ts";
import { type Diff, type Place, placeIn } from "./diff.ts";
import { codeKey, markedBody } from "./markers.ts";
import type { PostedComment } from "./posted.ts";

export interface NewComment extends Place {
  id: string;
  body: string;
}

export interface Mark {
  comment: PostedComment;
  state: string;
  body: string;
}

export interface Plan {
  additions: NewComment[];
  marks: Mark[];
  /** Each point's comment, by the point's id. */
  matches: Map<string, PostedComment>;
  /** Open comments of other reviews, whose code still stands. */
  unsettled: PostedComment[];
}

export interface Situation {
  threadId: string;
  points: readonly PublicPoint[];
  posted: readonly PostedComment[];
  diff: Diff;
}

type Fits = (point: PublicPoint, comment: PostedComment) => boolean;

/** From the surest sign to the weakest. */
function signsOfMatch({ threadId, diff }: Situation): Fits[] {
  const isForeign = ({ marker }: PostedComment): boolean => marker.review !== threadId;
  const isOnItsLine: Fits = ({ source, status }, comment) => {
    const place = status === "open" ? placeIn(diff, source) : null;
    return place?.path === comment.path && place.line === comment.line;
  };
  // The same line of code may stand in several places. A comment that still has a line tells which.
  const isOnItsCode: Fits = ({ source }, comment) =>
    comment.line === null && comment.marker.code === codeKey(source);
  const hasItsTitle: Fits = (point, comment) =>
    comment.path === point.source.file && titleIn(comment.words) === titleIn(pointComment(point));
  // A place is no proof of the same defect, so it never takes the ruling off a closed comment.
  const mayShare: Fits = ({ status }, comment) =>
    isForeign(comment) && ["open", status].includes(comment.marker.state);
  return [
    (point, comment) => !isForeign(comment) && comment.marker.id === point.id,
    (point, comment) => isForeign(comment) && comment.words === pointComment(point),
    (point, comment) => mayShare(point, comment) && isOnItsLine(point, comment),
    (point, comment) => mayShare(point, comment) && isOnItsCode(point, comment),
    (point, comment) => mayShare(point, comment) && hasItsTitle(point, comment),
  ];
}

function matchComments(situation: Situation): Map<string, PostedComment> {
  const matches = new Map<string, PostedComment>();
  const free = new Set(situation.posted);
  for (const fits of signsOfMatch(situation)) {
    for (const point of situation.points.filter(({ id }) => !matches.has(id))) {
      const comment = [...free].find((each) => fits(point, each));
      if (!comment) continue;
      matches.set(point.id, comment);
      free.delete(comment);
    }
  }
  return matches;
}

function markFor(comment: PostedComment, state: string, notice: string | null): Mark {
  const marked = { marker: { ...comment.marker, state }, words: comment.words };
  return { comment, state, body: markedBody(marked, notice) };
}

function additionFor(point: PublicPoint, { threadId, diff }: Situation): NewComment | null {
  const place = point.status === "open" ? placeIn(diff, point.source) : null;
  if (place === null) return null;
  const marker = { review: threadId, id: point.id, code: codeKey(point.source), state: "open" };
  return { ...place, id: point.id, body: markedBody({ marker, words: pointComment(point) }, null) };
}

export function planPost(situation: Situation): Plan {
  const matches = matchComments(situation);
  const plan: Plan = { additions: [], marks: [], matches, unsettled: [] };
  for (const point of situation.points) {
    const comment = matches.get(point.id);
    if (!comment) {
      const addition = additionFor(point, situation);
      if (addition) plan.additions.push(addition);
    } else if (comment.marker.state !== point.status) {
      plan.marks.push(markFor(comment, point.status, closingNotice(point)));
    }
  }

  const matched = new Set(matches.values());
  for (const comment of situation.posted) {
    if (matched.has(comment) || comment.marker.state !== "open") continue;
    if (comment.line === null) plan.marks.push(markFor(comment, "outdated", OUTDATED_NOTICE));
    else plan.unsettled.push(comment);
  }
  return plan;
}
