import { ClonstError } from "../api/error.ts";
import { userMust } from "../api/hints.ts";
import { writeReport } from "../round/deliver.ts";
import type { Home } from "../store/home.ts";
import { findJournal } from "./find.ts";

/** Returns the report's path. */
export function sealSummary(home: Home, reportId: string, summary: string): string {
  const journal = findJournal(home, reportId);
  journal.append({ type: "sealed", summary });
  const { report_path, report_error } = writeReport(home, journal.review);
  if (report_path !== null) return report_path;
  throw new ClonstError(
    "storage_failed",
    `The summary is kept in the journal, but ${report_error}`,
    {
      hint: userMust(`make ${home.reports} a writable folder`, { retry: true }),
    },
  );
}
