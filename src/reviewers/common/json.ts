// Nested JSON that changes between releases, read field by field.

import { parseJson } from "../../text/json.ts";
import { asCount, asFields } from "./events.ts";

/** Undefined where any step of the path is missing. */
export function at(value: unknown, ...path: string[]): unknown {
  let inner = value;
  for (const key of path) {
    if (typeof inner !== "object" || inner === null) return undefined;
    inner = Reflect.get(inner, key);
  }
  return inner;
}

export function textAt(value: unknown, ...path: string[]): string | null {
  const found = at(value, ...path);
  return typeof found === "string" ? found : null;
}

export const numberAt = (value: unknown, ...path: string[]): number | null =>
  asCount(at(value, ...path));

export const entriesAt = (value: unknown, ...path: string[]): [string, unknown][] =>
  Object.entries(asFields(at(value, ...path)));

/** A program's JSON output. A wrapper script may print lines of its own ahead of it. */
export function jsonAfterBanner(output: string): unknown {
  const starts = Array.from(output.matchAll(/^[[{]/gm), ({ index }) => index).slice(0, 20);
  return starts.map((start) => parseJson(output.slice(start))).find((value) => value !== undefined);
}
