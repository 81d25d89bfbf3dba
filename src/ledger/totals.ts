import { sumUsage, type Usage } from "../api/usage.ts";
import type { Review } from "./state.ts";

export interface Cost {
  seconds: number;
  usage: Usage | null;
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
    usage: sumUsage(
      review.turns.filter((turn) => counts(turn.round)).map(({ end }) => end?.usage ?? null),
    ),
  };
}
