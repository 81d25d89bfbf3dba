import { invalidInput } from "../api/error.ts";
import type { Review } from "../ledger/state.ts";
import type { Home } from "../store/home.ts";
import { isThreadId, Journal, openJournal } from "../store/journal.ts";
import { storedThreadIds } from "../store/recent.ts";

const REPORT_ID = /^\d{4}-\d\d-\d\d-[0-9a-f]{8}$/;
const MIN_PREFIX = 4;

/** A report's id ends as its review's id does. */
function byReportId(home: Home, reportId: string): Journal[] {
  return storedThreadIds(home)
    .filter((threadId) => threadId.endsWith(reportId.slice(-8)))
    .map((threadId) => new Journal(home, threadId))
    .filter(({ found }) => found?.reportId === reportId);
}

function byStartOfId(home: Home, start: string): Journal[] {
  if (start.length < MIN_PREFIX) return [];
  return storedThreadIds(home)
    .filter((threadId) => threadId.startsWith(start))
    .map((threadId) => new Journal(home, threadId))
    .filter(({ found }) => found);
}

/** By its thread id, its report id, or the start of its thread id. */
export function findJournal(home: Home, typed: string): Journal {
  const id = typed.trim().toLowerCase().replace(/\.md$/, "");
  if (isThreadId(id)) return openJournal(home, id);
  const matches = REPORT_ID.test(id) ? byReportId(home, id) : byStartOfId(home, id);
  const [only, other] = matches;
  if (only && !other) return only;
  const name = JSON.stringify(typed.slice(0, 80));
  if (other) {
    throw invalidInput(`${matches.length} reviews match ${name}.`, { kind: "give_whole_id" });
  }
  throw invalidInput(
    `There is no review or report ${name} in ${home.root}. It may have been purged.`,
    { kind: "list_reviews" },
  );
}

export const findReview = (home: Home, typed: string): Review => findJournal(home, typed).review;
