// A line for each changed file. Of a large change, only the files that need attention are named.

import type { Omission } from "../../api/subject.ts";
import { UNCOVERED } from "../../approvals/chain.ts";
import type { Coverage } from "../../approvals/coverage.ts";
import { counted } from "../../text/counted.ts";
import type { Paint } from "../output.ts";
import { columnsOf, oneLine, padded } from "../text.ts";

const WIDEST_NAME = 48;
const MOST_ROWS = 40;

function everyRow({ covered, uncovered, exempt }: Coverage, style: Paint): string[] {
  const widths = [...uncovered, ...exempt].map(({ file }) => columnsOf(oneLine(file)));
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  function row(mark: string, { file, reason }: Omission): string {
    const name = padded(oneLine(file), Math.min(widest, WIDEST_NAME));
    return `${mark} ${name}  ${style.dim(oneLine(reason))}`;
  }
  return [
    ...covered.map((file) => `${style.green("covered    ")} ${oneLine(file)}`),
    ...exempt.map((omission) => row(style.dim("exempt     "), omission)),
    ...uncovered.map((omission) => row(style.red("not covered"), omission)),
  ];
}

/** Such as "12 documentation, 1 lock file". */
function countByReason(omissions: readonly Omission[]): string {
  const counts = new Map<string, number>();
  for (const { reason } of omissions) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return oneLine([...counts].map(([reason, count]) => `${count} ${reason}`).join(", "));
}

export function fileRows(coverage: Coverage, style: Paint): string[] {
  const { covered, uncovered, exempt } = coverage;
  if (covered.length + uncovered.length + exempt.length <= MOST_ROWS) {
    return everyRow(coverage, style);
  }

  const rows: string[] = [];
  if (covered.length > 0) {
    rows.push(`${style.green("covered    ")} ${counted(covered.length, "file")}`);
  }
  if (exempt.length > 0) {
    rows.push(
      `${style.dim("exempt     ")} ${counted(exempt.length, "file")}  ${style.dim(countByReason(exempt))}`,
    );
  }
  // An open finding says more than one more file that was never reviewed.
  const isUnseen = ({ reason }: Omission): number => Number(reason === UNCOVERED.unseen);
  const byUrgency = uncovered.toSorted((one, other) => isUnseen(one) - isUnseen(other));
  rows.push(
    ...everyRow({ covered: [], exempt: [], uncovered: byUrgency.slice(0, MOST_ROWS) }, style),
  );
  const unnamed = byUrgency.slice(MOST_ROWS);
  if (unnamed.length > 0) {
    rows.push(
      `${style.red("not covered")} ${counted(unnamed.length, "more file")}  ${style.dim(countByReason(unnamed))}`,
    );
  }
  return [...rows, style.dim("Add --format json to list every file.")];
}
