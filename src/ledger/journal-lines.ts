// The journal as text: one JSON event a line.

import { isRecord, parseJson } from "../text/json.ts";
import { eventSchema, JOURNAL_FORMAT, type ReviewEvent, type StampedEvent } from "./events.ts";

/** Ends a line that a crash cut short. It shares that line, so that no second crash can part the two. */
export const TORN_MARK = " #torn";
const LINE_START = '{"clonst":';

export type Line =
  | { kind: "event"; event: StampedEvent }
  | { kind: "skip" }
  | { kind: "newer"; format: number }
  | { kind: "unreadable" };

export const lineOf = (event: ReviewEvent, at: string): string =>
  `${JSON.stringify({ clonst: JOURNAL_FORMAT, at, ...event })}\n`;

/** Whether unfinished text could be the start of a line of ours. */
export const looksTorn = (text: string): boolean =>
  text.startsWith(LINE_START) || LINE_START.startsWith(text.split(" ", 1).join(""));

export function readLine(raw: string): Line {
  const text = raw.trim();
  if (text === "" || text.endsWith(TORN_MARK.trim())) return { kind: "skip" };
  const value = parseJson(text);
  if (!isRecord(value)) return { kind: "unreadable" };
  const { clonst: format, at } = value;
  if (typeof format === "number" && format > JOURNAL_FORMAT) return { kind: "newer", format };
  if (!Number.isInteger(format) || Number(format) < 1) return { kind: "unreadable" };
  if (typeof at !== "string" || Number.isNaN(Date.parse(at))) return { kind: "unreadable" };

  const event = eventSchema.safeParse(value).data;
  if (!event) return { kind: "unreadable" };
  const lacksOutcome = event.type === "round_finished" && event.outcome === undefined;
  if (lacksOutcome && format !== 1) return { kind: "unreadable" };
  return { kind: "event", event: { ...event, at } };
}
