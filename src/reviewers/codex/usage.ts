import { type Usage, usageOf } from "../../api/usage.ts";
import { numberAt } from "../common/json.ts";
import type { Totals } from "./notes.ts";

export const NO_TOKENS: Totals = { input: 0, cached: 0, output: 0 };

export function totalsIn(usage: unknown): Totals | null {
  const input = numberAt(usage, "input_tokens");
  const output = numberAt(usage, "output_tokens");
  return input === null || output === null
    ? null
    : { input, cached: numberAt(usage, "cached_input_tokens") ?? 0, output };
}

/** A turn's own share of a session's running totals, which start again from zero after a context overflow. */
export function ownUsage(before: Totals | null, readings: readonly Totals[]): Usage | null {
  if (before === null || readings.length === 0) return null;
  const sum = { ...NO_TOKENS };
  let previous = before;
  for (const reading of readings) {
    const base =
      reading.input < previous.input || reading.output < previous.output ? NO_TOKENS : previous;
    for (const key of ["input", "cached", "output"] as const) {
      sum[key] += Math.max(0, reading[key] - base[key]);
    }
    previous = reading;
  }
  return usageOf(sum.input, sum.cached, sum.output);
}
