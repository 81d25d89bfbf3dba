import { sumUsage, type UsageTotal } from "../api/usage.ts";
import type { Review, TurnRecord } from "./state.ts";

export interface Cost {
  seconds: number;
  usage: UsageTotal | null;
}

/** Partial where a turn answered and reported nothing. A turn that failed may have cost nothing. */
export function totalOf(turns: readonly TurnRecord[]): UsageTotal | null {
  const sum = sumUsage(turns.map(({ end }) => end?.usage ?? null));
  const isPartial = turns.some(({ end }) => end?.reading && end.usage === null);
  return sum !== null && isPartial ? { ...sum, partial: true } : sum;
}

/** What one round cost, or the whole review. Attempts that failed are included. */
export function costOf(review: Review, round?: number): Cost {
  const counts = (number: number): boolean => round === undefined || number === round;
  const seconds = [...review.seconds].reduce(
    (sum, [number, spent]) => sum + (counts(number) ? spent : 0),
    0,
  );
  return {
    seconds: Math.round(seconds * 10) / 10,
    usage: totalOf(review.turns.filter((turn) => counts(turn.round))),
  };
}
