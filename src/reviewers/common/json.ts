// Nested JSON that changes between releases, read field by field.
import { parseJson } from "../../text/json.ts";
import { countOf, fieldsOf } from "./events.ts";

export const at = (value: unknown, ...path: string[]): unknown =>
  path.reduce(
    (inner, key) =>
      typeof inner === "object" && inner !== null ? Reflect.get(inner, key) : undefined,
    value,
  );

export function textAt(value: unknown, ...path: string[]): string | null {
  const found = at(value, ...path);
  return typeof found === "string" ? found : null;
}

export const numberAt = (value: unknown, ...path: string[]): number | null =>
  countOf(at(value, ...path));

export const entriesAt = (value: unknown, ...path: string[]): [string, unknown][] =>
  Object.entries(fieldsOf(at(value, ...path)));

/** A program's JSON output, which a wrapper script or a version manager may precede with lines of its own. */
export function jsonAfterBanner(output: string): unknown {
  const starts = Array.from(output.matchAll(/^[[{]/gm), ({ index }) => index).slice(0, 20);
  return starts.map((start) => parseJson(output.slice(start))).find((value) => value !== undefined);
}
