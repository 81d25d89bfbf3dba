import type { Home } from "../store/home.ts";
import type { HookEvent } from "./event.ts";
import { forgetOldConversations, recall, remember } from "./memory.ts";
import { hasJournals, projectOf } from "./project.ts";
import { watch } from "./worktree.ts";

/** Notes what is already changed. A resumed or compacted conversation keeps its baseline. */
export async function onSessionStart({ session, cwd }: HookEvent, home: Home): Promise<string | null> {
  const memory = recall(home, session);
  const worktree = await watch(memory, cwd, memory.worktrees.length === 0 ? "start" : "later");
  remember(home, session, memory);
  forgetOldConversations(home);
  if (!hasJournals(home)) return null;
  return (await import("./unfinished.ts")).unfinishedLine(home, projectOf(worktree, cwd));
}
