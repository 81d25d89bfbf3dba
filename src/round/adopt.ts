import type { Attempt } from "../ledger/state.ts";
import { removeReview } from "../store/remove.ts";
import { runConversations } from "./attempt.ts";
import { unknownReview } from "./opening.ts";
import type { Watcher, Workspace } from "./workspace.ts";

/** Codex goes ahead of the panel, so that an id which it does not know either costs nothing and leaves nothing behind. */
export async function tryAdoption(
  space: Workspace,
  attempt: Attempt,
  watcher: Watcher,
): Promise<void> {
  const { home, journal } = space;
  const { adoptedAtRound, rounds, threadId } = journal.review;
  if (adoptedAtRound === null || rounds.length > 0 || !attempt.asked.includes("codex")) return;
  await runConversations(space, attempt, [{ seat: "codex", part: null }], watcher);
  const [first] = attempt.turns;
  if (first?.session !== threadId || !first.end?.retry_in_new_session) return;
  removeReview(home, journal.review);
  throw unknownReview(
    threadId,
    `Codex cannot resume a session with that id: ${first.end.failure?.message}`,
  );
}
