import { type Usage, usageOf } from "../../../api/usage.ts";
import { isoTime } from "../../common/cli.ts";
import { numberAt, textAt } from "../../common/json.ts";
import type { Quota } from "../../provider.ts";
import type { Totals } from "../memo.ts";

export const NO_TOKENS: Totals = { input: 0, cached: 0, output: 0 };

export function totalsIn(usage: unknown): Totals | null {
  const input = numberAt(usage, "input_tokens");
  const output = numberAt(usage, "output_tokens");
  if (input === null || output === null) return null;
  return { input, cached: numberAt(usage, "cached_input_tokens") ?? 0, output };
}

/** A turn's share of its session's running totals, which start again after a context overflow. */
export function ownUsage(before: Totals | null, readings: readonly Totals[]): Usage | null {
  if (before === null || readings.length === 0) return null;
  const sum = { ...NO_TOKENS };
  let previous = before;
  for (const reading of readings) {
    const startedAgain = reading.input < previous.input || reading.output < previous.output;
    const base = startedAgain ? NO_TOKENS : previous;
    for (const key of ["input", "cached", "output"] as const) {
      sum[key] += Math.max(0, reading[key] - base[key]);
    }
    previous = reading;
  }
  return usageOf(sum.input, sum.cached, sum.output);
}

function windowIn(limits: unknown, name: string): Quota | null {
  const used = numberAt(limits, name, "used_percent");
  if (used === null) return null;
  const resets = numberAt(limits, name, "resets_at");
  return { used_percent: used, resets_at: resets === null ? null : isoTime(resets * 1000) };
}

/** The fuller of the short and the long window. Null for a side limit, such as one model's own. */
export function quotaIn(limits: unknown): Quota | null {
  const isMainLimit = (textAt(limits, "limit_id") ?? "codex") === "codex";
  if (!isMainLimit) return null;
  const windows = [windowIn(limits, "primary"), windowIn(limits, "secondary")];
  const known = windows.filter((window) => window !== null);
  return known.toSorted((a, b) => b.used_percent - a.used_percent)[0] ?? null;
}
