// The flags that choose among past reviews, for `list` and `stats` alike.

import { type Command, InvalidArgumentError } from "commander";

export interface FilterOptions {
  since?: Date;
  project?: boolean;
}

const HOUR_MS = 3_600_000;
const HOURS_IN: Record<string, number> = { h: 1, d: 24, w: 7 * 24, y: 365 * 24 };

/** The start of that day on this machine's clock. Null for a day that no calendar has. */
function startOfDay(date: string): Date | null {
  const start = new Date(`${date}T00:00`);
  return start.getDate() === Number(date.slice(-2)) ? start : null;
}

function timeAgo(span: string): Date | null {
  const match = /^(\d{1,4}) ?(h|hours?|d|days?|w|weeks?|y|years?)$/i.exec(span);
  const hours = HOURS_IN[match?.[2]?.charAt(0).toLowerCase() ?? ""];
  return match && hours ? new Date(Date.now() - Number(match[1]) * hours * HOUR_MS) : null;
}

function sinceTime(typed: string): Date {
  const text = typed.trim();
  const time = /^\d{4}-\d\d-\d\d$/.test(text) ? startOfDay(text) : timeAgo(text);
  if (time) return time;
  throw new InvalidArgumentError(
    "Give a span such as 12h, 30d, 2w or 1y, or a date such as 2026-03-01.",
  );
}

export const withFilterOptions = (command: Command): Command =>
  command
    .option("--since <WHEN>", "only reviews active since then: 12h, 30d, 2w or a date", sinceTime)
    .option("--project", "only this project's reviews, those of its other worktrees included");
