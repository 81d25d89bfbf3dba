import { invalidInput } from "../api/error.ts";
import type { Review } from "../ledger/state.ts";
import type { Home } from "../store/home.ts";
import { Journal, openJournal } from "../store/journal.ts";
import { isThreadId, storedThreadIds } from "../store/thread-ids.ts";

const REPORT_ID = /^\d{4}-\d\d-\d\d-[0-9a-f]{8}$/;
const MIN_PREFIX = 4;

/** A journal that cannot be read may still be the one that is meant. Opening it will say why. */
function mayHaveReport(home: Home, threadId: string, reportId: string): boolean {
  try {
    return new Journal(home, threadId).found?.reportId === reportId;
  } catch {
    return true;
  }
}

/** A report's id ends as its review's id does. */
function byReportId(home: Home, reportId: string): string[] {
  return storedThreadIds(home)
    .filter((threadId) => threadId.endsWith(reportId.slice(-8)))
    .filter((threadId) => mayHaveReport(home, threadId, reportId));
}

function byStartOfId(home: Home, start: string): string[] {
  if (start.length < MIN_PREFIX) return [];
  return storedThreadIds(home).filter((threadId) => threadId.startsWith(start));
}

/** From a thread id, a report id, or the start of a thread id. */
export function findThreadId(home: Home, typed: string): string {
  const id = typed.trim().toLowerCase().replace(/\.md$/, "");
  if (isThreadId(id)) return id;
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

export const findJournal = (home: Home, typed: string): Journal =>
  openJournal(home, findThreadId(home, typed));

export const findReview = (home: Home, typed: string): Review => findJournal(home, typed).review;
