import { digestOf } from "../approvals/digest/cache.ts";
import { projectAt } from "../approvals/digest/project.ts";
import type { Home } from "../store/home.ts";
import { sha256 } from "../text/hash.ts";
import type { HookEvent } from "./event.ts";
import { mustHold } from "./hold.ts";
import { type Memory, recall, remember } from "./memory.ts";
import { hasSeenPlan, withoutLayout } from "./seen-plan.ts";

const REMINDER =
  "No Clonst review has seen this plan. If logic, data, an API, state or security is at stake, first call clonst_review with the whole plan as `content` and the goal as `context`; it works in plan mode. If not, or if the user declined a review, call ExitPlanMode again: this reminder comes once.";

async function needsReview(
  home: Home,
  memory: Memory,
  cwd: string,
  plan: string,
): Promise<boolean> {
  const digest = await digestOf(home, await projectAt(cwd));
  if (mustHold(digest, memory.startedAt)) return false;
  const candidates = digest.reviews.filter(({ isOfText }) => isOfText);
  // An author that did as it was told must not be sent back again for its wording, or because the reviewer failed.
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
  const memory = recall(home, session);
  const key = sha256(withoutLayout(plan)).slice(0, 20);
  const sendsBack = !memory.plans.includes(key) && (await needsReview(home, memory, cwd, plan));
  if (sendsBack) memory.plans.push(key);
  memory.planSentBackAt = sendsBack ? Date.now() : null;
  remember(home, session, memory);
  return sendsBack ? REMINDER : null;
}
