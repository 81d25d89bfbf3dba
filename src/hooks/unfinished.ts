import { goalOf } from "../review/describe.ts";
import { openFindings, type Review } from "../review/state.ts";
import type { Home } from "../store/home.ts";
import { listSome } from "../subject/paths.ts";
import type { Project } from "./project.ts";
import { awaitsUser, presentState, reviewsOf } from "./reviews.ts";
import { quoted } from "./quoted.ts";

const STALE_MS = 14 * 86_400_000;
const NAMED = 3;

/** Null for a review that needs nothing more. */
function standing(home: Home, review: Review): string | null {
  if (awaitsUser(review)) return "awaits the user";
  const state = presentState(home, review);
  if (state === "done" || state === "closed") return null;
  if (state === "continue") return `open findings: ${openFindings(review).length}`;
  return state === "failed" ? `failed: ${review.failure?.kind}` : state;
}

export function unfinishedLine(home: Home, project: Project): string | null {
  const entries = reviewsOf(home, project, Date.now() - STALE_MS).flatMap((review) => {
    const [state, goal] = [standing(home, review), goalOf(review)];
    return state === null ? [] : `${review.threadId} (${state}${goal === null ? "" : `; goal ${quoted(goal)}`})`;
  });
  if (entries.length === 0) return null;
  return `Unfinished Clonst reviews in this project: ${listSome(entries, NAMED)}. If the user's request concerns one, clonst_status with its thread_id says how to go on.`;
}
