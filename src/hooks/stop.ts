import { existsSync } from "node:fs";
import type { Home } from "../store/home.ts";
import type { HookEvent } from "./event.ts";
import { recall, remember } from "./memory.ts";
import { watch, workIn } from "./worktree.ts";

/** Reminds the author of logic that it changed and no review covers, once for each version of a file. */
export async function onStop({ session, cwd }: HookEvent, home: Home): Promise<string | null> {
  const memory = recall(home, session);
  memory.worktrees = memory.worktrees.filter(({ root }) => existsSync(root));
  await watch(memory, cwd, "later");
  const works = await Promise.all(memory.worktrees.map((worktree) => workIn(memory, worktree)));
  const fresh = works.filter(({ edited, runs }) => edited.length > 0 || runs.length > 0);
  const reminder = fresh.length === 0 ? null : await (await import("./uncovered.ts")).remind(home, memory, fresh);
  remember(home, session, memory);
  return reminder;
}
