import type { Digest } from "../approvals/digest/cache.ts";

const DAY_MS = 86_400_000;

/** Whether a reminder would ask for what the author cannot do now. A review abandoned days ago holds nothing. */
export function mustHold({ reviews, quotaBackAt }: Digest, startedAt: number): boolean {
  const since = Math.min(startedAt, Date.now() - DAY_MS);
  return (
    Date.now() < quotaBackAt ||
    reviews.some(({ isHeld, updatedAt }) => isHeld && updatedAt >= since)
  );
}
