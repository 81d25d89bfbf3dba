import type { Home } from "../store/home.ts";
import { storedThreadIds } from "../store/thread-ids.ts";

const SHORT = 8;

/**
 * Shortens a thread id to its first group. An id stays whole where another review starts alike,
 * as adopted Codex sessions can.
 */
export function shortIds(home: Home): (threadId: string) => string {
  const known = storedThreadIds(home);
  return (threadId) => {
    const start = threadId.slice(0, SHORT);
    const isAmbiguous = known.some((other) => other !== threadId && other.startsWith(start));
    return isAmbiguous ? threadId : start;
  };
}
