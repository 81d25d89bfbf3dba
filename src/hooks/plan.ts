import { projectRoot, reviewsIn } from "../approvals/index/in-project.ts";
import { openIndex } from "../approvals/index/open.ts";
import type { Home } from "../store/home.ts";
import { sha256 } from "../text/hash.ts";
import type { HookEvent } from "./event.ts";
import { loadMemory, type Memory, saveMemory } from "./memory.ts";
import { hasSeenPlan, withoutLayout } from "./seen-plan.ts";
import { mustWait } from "./wait.ts";

const REVIEWS_SEARCHED = 100;
const REMINDER =
  "No Clonst review has seen this plan. If logic, data, an API, state or security is at stake, first call clonst_review with the whole plan as `content` and the goal as `context`; it works in plan mode. If not, or if the user declined a review, call ExitPlanMode again: this reminder comes once.";

async function needsReview(
  home: Home,
  memory: Memory,
  cwd: string,
  plan: string,
): Promise<boolean> {
  const root = await projectRoot(home, cwd);
  const index = await openIndex(home);
  if (mustWait(home, index, { root, startedAt: memory.startedAt })) return false;
  const candidates = reviewsIn(index, root)
    .filter(({ texts }) => texts !== null)
    .slice(0, REVIEWS_SEARCHED);
  // An author that asked for a review when it was told to is not sent back again, even if it then
  // reworded the plan or the reviewer failed.
  if (candidates.some(({ updatedAt }) => updatedAt >= (memory.planSentBackAt ?? Infinity))) {
    return false;
  }
  return !hasSeenPlan(home, candidates, plan);
}

/** Sends back a plan that no review has seen, once. */
export async function onPlan(
  plan: string,
  { session, cwd }: HookEvent,
  home: Home,
): Promise<string | null> {
  const memory = loadMemory(home, session);
  const key = sha256(withoutLayout(plan)).slice(0, 20);
  const sendsBack = !memory.plans.includes(key) && (await needsReview(home, memory, cwd, plan));
  if (sendsBack) memory.plans.push(key);
  memory.planSentBackAt = sendsBack ? Date.now() : null;
  saveMemory(home, session, memory);
  return sendsBack ? REMINDER : null;
}
