// What `report --format json` holds beyond the tool's result, which names closed points by id alone.

import type { Review } from "../ledger/state.ts";
import type { Point } from "./points.ts";

function statedOf(point: Point): object {
  const { id, status, reviewer, part, title, detail, file, line, quote } = point;
  return { id, status, reviewer, part, title, detail, file, line, quote };
}

/** Like the other lists of a result, each is left out where it is empty. */
export function closedPointsOf(review: Review): Record<string, object[]> {
  const findings = review.findings.filter(({ status }) => status !== "open");
  const minorDefects = review.minorDefects.filter(({ status }) => status !== "open");
  const fields: Record<string, object[]> = {};
  if (findings.length > 0) {
    fields.closed_findings = findings.map((finding) => ({
      ...statedOf(finding),
      severity: finding.severity,
      history: finding.history,
    }));
  }
  if (minorDefects.length > 0) {
    fields.closed_minor_defects = minorDefects.map(statedOf);
  }
  return fields;
}
