import { writeFileSync } from "atomically";
import { ClonstError, messageOf } from "../api/error.ts";
import { INTERRUPTED } from "../ledger/conversation/retry.ts";
import type { Review, Round } from "../ledger/state.ts";
import { renderMarkdown } from "../report/markdown.ts";
import {
  type Home,
  journalPath,
  makePrivateFolder,
  PRIVATE_FILE,
  rawFolder,
  reportPath,
} from "../store/home.ts";
import { EXTENTS, loadEvidence } from "./evidence/load.ts";
import type { Workspace } from "./workspace.ts";

/** A review's latest round as it is handed to a caller, with what the journal does not hold. */
export interface Delivery {
  review: Review;
  round: Round;
  session_log: string;
  report_path: string | null;
  report_error: string | null;
  warnings: readonly string[];
  /** The call brought nothing new. */
  repeated: boolean;
}

type Written = Pick<Delivery, "report_path" | "report_error">;

export const reportPaths = (
  home: Home,
  { threadId }: Review,
): { journal: string; raw: string } => ({
  journal: journalPath(home, threadId),
  raw: rawFolder(home, threadId),
});

export const markdownReport = (home: Home, review: Review): string =>
  renderMarkdown(review, reportPaths(home, review), loadEvidence(home, review, EXTENTS.markdown));

/** A report that cannot be written fails nothing: the journal can give it again. */
export function writeReport(home: Home, review: Review): Written {
  const path = reportPath(home, review.reportId);
  try {
    makePrivateFolder(home.reports);
    writeFileSync(path, markdownReport(home, review), {
      mode: PRIVATE_FILE,
      fsync: false,
      timeout: 200,
    });
    return { report_path: path, report_error: null };
  } catch (error) {
    return { report_path: null, report_error: `${path} could not be written: ${messageOf(error)}` };
  }
}

function resultWith(
  home: Home,
  review: Review,
  delivery: Omit<Delivery, "review" | "round" | "session_log">,
): Delivery {
  const round = review.rounds.at(-1);
  if (!round) throw ClonstError.from(review.failure ?? INTERRUPTED);
  return { ...delivery, review, round, session_log: journalPath(home, review.threadId) };
}

/** The latest round's result, for a reader. It writes nothing. */
export const storedResult = (home: Home, review: Review): Delivery =>
  resultWith(home, review, {
    report_path: reportPath(home, review.reportId),
    report_error: null,
    warnings: [],
    repeated: false,
  });

/** Rewrites the report, and gives the caller the latest round's result or the failure that came after it. */
export function deliver(
  { home, journal, warnings }: Workspace,
  options: { repeated: boolean; collect: boolean },
): Delivery {
  const { review } = journal;
  const written = writeReport(home, review);
  if (review.failure) throw ClonstError.from(review.failure);
  const result = resultWith(home, review, { ...written, warnings, repeated: options.repeated });
  if (options.collect && !review.collected) {
    try {
      journal.append({ type: "collected" });
    } catch {
      // The result matters more. At worst, the same call gets it once again.
    }
  }
  return result;
}
