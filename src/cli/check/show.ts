import { type Coverage, passes } from "../../approvals/coverage.ts";
import { counted } from "../../text/counted.ts";
import type { NoteAdvice } from "../approvals/advice.ts";
import { type Paint, paint } from "../output.ts";
import { oneLine } from "../text.ts";
import type { Remedy } from "./remedy.ts";
import { fileRows } from "./rows.ts";

function uncoveredLines(
  coverage: Coverage,
  { command, unshown, isTooLarge }: Remedy,
  style: Paint,
): string[] {
  const { covered, uncovered, exempt } = coverage;
  const all = counted(covered.length + uncovered.length + exempt.length, "changed file");
  const verb = uncovered.length === 1 ? "is" : "are";
  const outcome = style.red(`${uncovered.length} of ${all} ${verb} not covered.`);
  const lines = command
    ? [`${outcome} ${command.purpose}`, `  ${style.cyan(oneLine(command.text))}`]
    : [outcome];
  if (isTooLarge) {
    lines.push(
      "Those files are too large to review. Raise max_subject_bytes, or add them to `exclude`.",
    );
  }
  if (unshown > 0) {
    lines.push(`No review can cover ${counted(unshown, "file")} that no reviewer is shown.`);
  }
  return lines;
}

function unreadableLines(threadId: string, reason: string, style: Paint): string[] {
  return [
    `${style.red(`Review ${threadId} cannot be read.`)} It may hold an open finding.`,
    oneLine(reason),
    "Restore it, or go on without it:",
    `  ${style.cyan(`clonst close ${threadId}`)}`,
  ];
}

function successLine({ covered, exempt }: Coverage, style: Paint): string {
  if (covered.length > 0) return style.green("Every change that needs a review is covered.");
  if (exempt.length > 0) return style.green("No change needs a review.");
  return "There is no change to check.";
}

/** `remedy` is null where no file is uncovered. */
export function describeCoverage(
  coverage: Coverage,
  remedy: Remedy | null,
  advice: readonly NoteAdvice[],
): string {
  const style = paint(process.stdout);
  const paragraphs = [fileRows(coverage, style)];
  if (remedy) paragraphs.push(uncoveredLines(coverage, remedy, style));
  for (const { thread_id, reason } of coverage.unreadable ?? []) {
    paragraphs.push(unreadableLines(thread_id, reason, style));
  }
  for (const { text, commands } of advice) {
    paragraphs.push([text, ...commands.map((command) => `  ${style.cyan(oneLine(command))}`)]);
  }
  if (passes(coverage)) paragraphs.push([successLine(coverage, style)]);
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n");
}
