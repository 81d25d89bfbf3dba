// A line for each changed file. Of a large change, only the files that need attention are named.

import type { Omission } from "../../api/subject.ts";
import { UNCOVERED } from "../../approvals/chain.ts";
import type { Coverage, NotedApproval } from "../../approvals/coverage.ts";
import { inPlainWords } from "../../report/plain-words.ts";
import { counted } from "../../text/counted.ts";
import type { Paint } from "../output.ts";
import { columnsOf, oneLine, padded } from "../text.ts";

const WIDEST_NAME = 48;
const MOST_ROWS = 40;

const REBASED = "covered (rebased)";

/** Such as "from a note: codex, gpt-5.1, 2026-03-01, 1 waiver". */
function describeNote({ reviewers, date, waivers }: NotedApproval): string {
  const names = reviewers.flatMap(({ reviewer, model }) => [reviewer, model]);
  const facts = [...names.filter((name) => name !== null), date];
  if (waivers > 0) facts.push(counted(waivers, "waiver"));
  return `from a note: ${facts.join(", ")}`;
}

function everyRow(coverage: Coverage, style: Paint): string[] {
  const { covered, uncovered, exempt, rebased = [], renamed = [], noted = [] } = coverage;
  function nameOf(file: string): string {
    const oldName = renamed.find((rename) => rename.file === file)?.from;
    return oneLine(oldName === undefined ? file : `${oldName} -> ${file}`);
  }
  const widths = [...uncovered, ...exempt, ...noted].map(({ file }) => columnsOf(nameOf(file)));
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const markWidth = rebased.length > 0 ? REBASED.length : "not covered".length;

  function row(color: keyof Paint, word: string, { file, reason }: Omission): string {
    const mark = style[color](word.padEnd(markWidth));
    if (reason === "") return `${mark} ${nameOf(file)}`;
    const name = padded(nameOf(file), Math.min(widest, WIDEST_NAME));
    return `${mark} ${name}  ${style.dim(oneLine(inPlainWords(reason)))}`;
  }
  function coveredRow(file: string): string {
    const note = noted.find((approval) => approval.file === file);
    const reason = note ? describeNote(note) : "";
    return row("green", rebased.includes(file) ? REBASED : "covered", { file, reason });
  }
  return [
    ...covered.map(coveredRow),
    ...exempt.map((omission) => row("dim", "exempt", omission)),
    ...uncovered.map((omission) => row("red", "not covered", omission)),
  ];
}

function describeCovered({ covered, rebased = [], noted = [] }: Coverage): string {
  const counts = [counted(covered.length, "file")];
  if (rebased.length > 0) counts.push(`${rebased.length} ${REBASED}`);
  if (noted.length > 0) counts.push(`${noted.length} by notes`);
  return counts.join(", ");
}

/** Such as "12 documentation, 1 lock file". */
function countByReason(omissions: readonly Omission[]): string {
  const counts = new Map<string, number>();
  for (const { reason } of omissions) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return oneLine(
    [...counts].map(([reason, count]) => `${count} ${inPlainWords(reason)}`).join(", "),
  );
}

export function fileRows(coverage: Coverage, style: Paint): string[] {
  const { covered, uncovered, exempt, renamed } = coverage;
  if (covered.length + uncovered.length + exempt.length <= MOST_ROWS) {
    return everyRow(coverage, style);
  }

  const rows: string[] = [];
  if (covered.length > 0) {
    rows.push(`${style.green("covered    ")} ${describeCovered(coverage)}`);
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
    ...everyRow(
      { covered: [], exempt: [], uncovered: byUrgency.slice(0, MOST_ROWS), renamed },
      style,
    ),
  );
  const unnamed = byUrgency.slice(MOST_ROWS);
  if (unnamed.length > 0) {
    rows.push(
      `${style.red("not covered")} ${counted(unnamed.length, "more file")}  ${style.dim(countByReason(unnamed))}`,
    );
  }
  return [...rows, style.dim("Add --format json to list every file.")];
}
