// Programs change their events between releases, so fields are read leniently.

import { isRecord, parseJson } from "../../text/json.ts";

export type Fields = Record<string, unknown>;

export const asFields = (value: unknown): Fields => (isRecord(value) ? { ...value } : {});
export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const asText = (value: unknown): string | null =>
  typeof value === "string" && value !== "" ? value : null;
export const asCount = (value: unknown): number | null =>
  typeof value === "number" && Number.isFinite(value) && value >= 0 ? value : null;

/** A session's id becomes an argument of the next turn, so only a UUID counts. */
export const asSessionId = (value: unknown): string | null =>
  typeof value === "string" && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)
    ? value
    : null;

/** Null for a line that began as an event and is not whole. Other noise is an event without fields. */
export function parseEvent(line: string): Fields | null {
  if (!line.startsWith("{")) return {};
  const event = parseJson(line);
  return event === undefined ? null : asFields(event);
}

export interface EventStream {
  events: Fields[];
  /** The closing event, where nothing of the conversation follows it. */
  result: Fields | null;
  /** An event is unreadable, and may have held a part of the answer. */
  damaged: boolean;
}

/** `conversation` lists the types of event that show a turn to be still going on. */
export function parseEvents(stdout: string, conversation: readonly unknown[]): EventStream {
  const parsed = stdout.split("\n").map(parseEvent);
  const events = parsed.filter((event) => event !== null);
  const last = events.findLast(({ type }) => type === "result" || conversation.includes(type));
  return {
    events,
    result: last?.type === "result" ? last : null,
    damaged: events.length < parsed.length,
  };
}
