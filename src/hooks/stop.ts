import { existsSync } from "node:fs";
import { projectRoot } from "../approvals/index/in-project.ts";
import { loadConfig } from "../settings/load.ts";
import { configForCoverage } from "../settings/resolve.ts";
import type { Home } from "../store/home.ts";
import { listSome } from "../text/list.ts";
import type { HookEvent } from "./event.ts";
import { type Gap, takeNewGaps } from "./gaps.ts";
import { loadMemory, saveMemory } from "./memory.ts";
import { quoted } from "./quoted.ts";
import { watchWorktree } from "./worktree.ts";

const NAMED = 8;
const ADVICE =
  "If logic, data, an API, state or security is at stake, review it with clonst_review before you finish, with the thread_id of its review if it has one. If it is presentation, a rename, local config or throwaway code, if it is not your change, or if the user declined a review, just finish. This reminder comes once.";

function describe({ target, files }: Gap): string {
  const names = files.map(({ file, reason }) => `${quoted(file)} (${reason})`);
  return `${listSome(names, NAMED)}, in the target ${quoted(target)}`;
}

/** Reminds the author of logic that it changed and no review covers, once for each version. */
export async function onStop({ session, cwd }: HookEvent, home: Home): Promise<string | null> {
  const config = configForCoverage(loadConfig(home));
  const memory = loadMemory(home, session);
  memory.worktrees = memory.worktrees.filter(({ root }) => existsSync(root));
  if (!memory.worktrees.some(({ root }) => root === cwd)) {
    await watchWorktree(config, memory, { root: await projectRoot(home, cwd), enteredLater: true });
  }
  const searches = memory.worktrees.map((worktree) => takeNewGaps(home, config, memory, worktree));
  const gaps = (await Promise.all(searches)).flat();
  saveMemory(home, session, memory);
  if (gaps.length === 0) return null;
  return `No Clonst review covers these changes: ${gaps.map(describe).join("; ")}.\n${ADVICE}`;
}
