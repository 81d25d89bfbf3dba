import { type Digest, digestOf } from "../approvals/digest/cache.ts";
import { projectAt } from "../approvals/digest/project.ts";
import type { Home } from "../store/home.ts";
import { pruneNotes } from "../store/notes.ts";
import { listSome } from "../text/list.ts";
import type { HookEvent } from "./event.ts";
import { recall, remember } from "./memory.ts";
import { quoted } from "./quoted.ts";
import { watch } from "./worktree.ts";

const STALE_MS = 14 * 86_400_000;
const NAMED = 3;

function unfinishedLine({ reviews }: Digest): string | null {
  const entries = reviews
    .filter(({ unfinished, updatedAt }) => unfinished !== null && Date.now() - updatedAt < STALE_MS)
    .map(
      ({ threadId, unfinished, goal }) =>
        `${threadId} (${unfinished}${goal ? `; goal ${quoted(goal)}` : ""})`,
    );
  if (entries.length === 0) return null;
  return `Unfinished Clonst reviews in this project: ${listSome(entries, NAMED)}. If the user's request concerns one, clonst_status with its thread_id says how to go on.`;
}

/** Notes what is already changed. A resumed or compacted conversation keeps its baseline. */
export async function onSessionStart(
  { session, cwd }: HookEvent,
  home: Home,
): Promise<string | null> {
  const memory = recall(home, session);
  const project = await projectAt(cwd);
  await watch(memory, project, memory.worktrees.length === 0 ? "start" : "later");
  remember(home, session, memory);
  pruneNotes(home);
  return unfinishedLine(await digestOf(home, project));
}
