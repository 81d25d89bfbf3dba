// A reviewer's program keeps one session for each part of the subject that it reviews.

import type { Review, Session } from "../state.ts";

export const NO_SESSION: Session = {
  id: null,
  seen: null,
  hasAnswered: false,
  access: null,
  memo: {},
};

/** Also names the folder that the session runs in. No reviewer's name can hold a plus sign. */
export const sessionKey = (reviewer: string, part: number | null): string =>
  part === null ? reviewer : `${reviewer}+part-${part}`;

export function sessionOf(
  review: Review,
  { reviewer, part }: { reviewer: string; part: number | null },
): Session {
  return review.sessions.get(sessionKey(reviewer, part)) ?? NO_SESSION;
}
