import type { IndexEntry, Unfinished } from "../approvals/index/entry.ts";
import { projectRoot, reviewsIn } from "../approvals/index/in-project.ts";
import { openIndex } from "../approvals/index/open.ts";
import { loadConfig } from "../settings/load.ts";
import { configForCoverage, describeFault } from "../settings/resolve.ts";
import { faultsIn } from "../settings/shared/resolve.ts";
import type { Home } from "../store/home.ts";
import { workingCopyIn } from "../subject/shared-settings/read.ts";
import { listSome } from "../text/list.ts";
import type { HookEvent } from "./event.ts";
import { forgetOldConversations, loadMemory, saveMemory } from "./memory.ts";
import { quoted } from "./quoted.ts";
import { isRunning } from "./wait.ts";
import { watchWorktree } from "./worktree.ts";

const STALE_MS = 14 * 86_400_000;
const NAMED = 3;
const ADVICE =
  "If the user's request concerns one, clonst_status with its thread_id says how to go on.";

function inWords(unfinished: Unfinished): string {
  switch (unfinished.kind) {
    case "awaits_user":
      return "awaits the user";
    case "failed":
      return `failed: ${unfinished.error}`;
    case "open_findings":
      return `open findings: ${unfinished.count}`;
    default:
      return "interrupted";
  }
}

/** Null for a review that is finished, or too old to matter. */
function describeUnfinished(home: Home, review: IndexEntry): string | null {
  const { threadId, unfinished, updatedAt } = review;
  if (!unfinished || Date.now() - updatedAt >= STALE_MS) return null;
  const state = isRunning(home, review) ? "running" : inWords(unfinished);
  const goal = unfinished.goal ? `; goal ${quoted(unfinished.goal)}` : "";
  return `${threadId} (${state}${goal})`;
}

/** Notes what is already changed. A resumed or compacted conversation keeps its baseline. */
export async function onSessionStart(
  { session, cwd }: HookEvent,
  home: Home,
): Promise<string | null> {
  const resolved = loadConfig(home);
  const config = configForCoverage(resolved);
  const memory = loadMemory(home, session);
  const root = await projectRoot(home, cwd);
  await watchWorktree(config, memory, { root, enteredLater: memory.worktrees.length > 0 });
  saveMemory(home, session, memory);
  forgetOldConversations(home);
  const reviews = reviewsIn(await openIndex(home), root);
  const unfinished = reviews.flatMap((review) => describeUnfinished(home, review) ?? []);
  const notes: string[] = [];
  if (unfinished.length > 0) {
    notes.push(
      `Unfinished Clonst reviews in this project: ${listSome(unfinished, NAMED)}. ${ADVICE}`,
    );
  }
  const [fault] = [...resolved.faults, ...faultsIn(workingCopyIn(root))];
  if (fault) {
    notes.push(`No Clonst review can start until the user fixes ${describeFault(fault)}`);
  }
  return notes.join("\n") || null;
}
