// The `decisions` of `.clonst.json`. One that cannot be read excuses nothing, so it is only a warning.

import { type StandingDecision, standingDecisionSchema } from "../../api/standing-decision.ts";
import { isRecord } from "../../text/json.ts";
import { type Entry, lineAt } from "../document.ts";
import { quoted } from "../fault.ts";

const FIELDS: readonly string[] = standingDecisionSchema.keyof().options;

function asMeant(typed: Record<string, unknown>): Record<string, unknown> {
  const meant = { ...typed };
  const { id, ruling, file, date } = typed;
  if (typeof id === "string") meant.id = id.trim().toUpperCase();
  if (typeof ruling === "string") meant.ruling = ruling.trim().toLowerCase();
  if (typeof file === "string") {
    meant.file = file
      .trim()
      .replaceAll("\\", "/")
      .replace(/^\.?\//, "");
  }
  // The date decides nothing, so one in another form is not worth losing the decision for.
  const day = typeof date === "string" ? date.trim().slice(0, 10) : null;
  meant.date = standingDecisionSchema.shape.date.safeParse(day).data ?? null;
  return meant;
}

/** Gives the reason where it is no decision. */
function readDecision(typed: unknown): StandingDecision | string {
  if (!isRecord(typed)) return "it is no object";
  // With `file` misspelt, a decision would apply to every file.
  const unknown = Object.keys(typed).find((name) => !FIELDS.includes(name));
  if (unknown !== undefined) return `${quoted(unknown)} is not one of ${FIELDS.join(", ")}`;
  const parsed = standingDecisionSchema.safeParse(asMeant(typed));
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  return `"${issue?.path.join(".")}" is not valid (${issue?.message})`;
}

export function readDecisions(
  { value, node }: Entry,
  text: string,
): { decisions: StandingDecision[]; warnings: string[] } {
  const decisions: StandingDecision[] = [];
  const warnings: string[] = [];
  const items: unknown[] = value === null ? [] : [value].flat();
  for (const [index, item] of items.entries()) {
    const read = readDecision(item);
    const line = lineAt(text, (node.children?.[index] ?? node).offset);
    if (typeof read === "string") {
      warnings.push(`the decision on line ${line} is ignored: ${read}.`);
      continue;
    }
    decisions.push(read);
    if (read.date === null && isRecord(item) && item.date) {
      warnings.push(`the date of the decision on line ${line} is ignored: write it as 2026-01-31.`);
    }
  }
  return { decisions, warnings };
}
