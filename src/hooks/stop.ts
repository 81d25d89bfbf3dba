import { existsSync } from "node:fs";
import { digestOf } from "../approvals/digest/cache.ts";
import { projectAt } from "../approvals/digest/project.ts";
import type { Home } from "../store/home.ts";
import { listSome } from "../text/list.ts";
import type { HookEvent } from "./event.ts";
import { type Gap, gapsIn } from "./gaps.ts";
import { mustHold } from "./hold.ts";
import { type Memory, recall, remember, type Worktree } from "./memory.ts";
import { quoted } from "./quoted.ts";
import { settle, watch, workIn } from "./worktree.ts";

const NAMED = 8;
const ADVICE =
  "If logic, data, an API, state or security is at stake, review it with clonst_review before you finish, with the thread_id of its review if it has one. If it is presentation, a rename, local config or throwaway code, if it is not your change, or if the user declined a review, just finish. This reminder comes once.";

function describe({ target, files }: Gap): string {
  const names = files.map(({ file, reason }) => `${quoted(file)} (${reason})`);
  return `${listSome(names, NAMED)}, in the target ${quoted(target)}`;
}

/** Work that is held back stays unsettled, and is judged at a later stop. */
async function judge(home: Home, memory: Memory, worktree: Worktree): Promise<Gap[]> {
  const work = await workIn(memory, worktree);
  if (!work) return [];
  let gaps: Gap[] = [];
  if (work.edited.entries.length > 0 || work.leftBehind.length > 0) {
    const digest = await digestOf(home, worktree);
    if (mustHold(digest, memory.startedAt)) return [];
    gaps = await gapsIn(home, memory, work, digest);
  }
  const reminded = gaps.flatMap(({ files }) => files.map(({ file }) => file));
  settle(work, reminded);
  return gaps;
}

/** Reminds the author of logic that it changed and no review covers, once for each version of a file. */
export async function onStop({ session, cwd }: HookEvent, home: Home): Promise<string | null> {
  const memory = recall(home, session);
  memory.worktrees = memory.worktrees.filter(({ root }) => existsSync(root));
  if (!memory.worktrees.some(({ root }) => root === cwd)) {
    await watch(memory, await projectAt(cwd), "later");
  }
  const gaps = (
    await Promise.all(memory.worktrees.map((worktree) => judge(home, memory, worktree)))
  ).flat();
  remember(home, session, memory);
  return gaps.length === 0
    ? null
    : `No Clonst review covers these changes: ${gaps.map(describe).join("; ")}.\n${ADVICE}`;
}
