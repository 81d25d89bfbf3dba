// What the work is measured against: its goal, its plan, the project's rules and the user's decisions.

import type { Attempt } from "../ledger/state.ts";
import { type Block, section, withData, withStoredData } from "./blocks.ts";
import type { PromptInput } from "./input.ts";
import { recallDecisions } from "./recall.ts";
import { standingBlocks } from "./standing.ts";

/** `told` is the attempt whose yardstick the reviewer has already. */
function goalBlocks({ attempt, readBlob }: PromptInput, told: Attempt | null): Block[] {
  const { context } = attempt.settings;
  const commits = attempt.background.commit_messages;
  const isKnown = told?.settings.context === context && told.background.commit_messages === commits;
  if (isKnown) return [];
  if (context) return withData(section("context"), "CONTEXT", context);
  if (commits) return withStoredData(section("commit_messages"), "COMMITS", readBlob(commits));
  return attempt.background.pull_request ? [] : [section("no_context")];
}

function ruleBlocks({ attempt, session, rules }: PromptInput, told: Attempt | null): Block[] {
  const hash = attempt.snapshot.rules_hash;
  if (told?.snapshot.rules_hash === hash) return [];
  if (rules) return withStoredData(section("rules"), "RULES", rules);
  const hadRules = session.seen !== null && session.seen.snapshot.rules_hash !== hash;
  return hadRules ? [section("no_rules")] : [];
}

export function yardstickBlocks(input: PromptInput): Block[] {
  const { review, attempt, session, subject, readBlob } = input;
  // A whole subject comes with its whole yardstick, so that its approval rests on nothing that the
  // session may have lost.
  const told = subject.sent === "whole" ? null : session.seen;

  function ifNew(name: string, label: string, keyOf: (of: Attempt) => string | null): Block[] {
    const key = keyOf(attempt);
    if (key === null || (told !== null && keyOf(told) === key)) return [];
    return withStoredData(section(name), label, readBlob(key));
  }

  const decisions = review.decisions.slice(told?.decisionCount ?? 0, attempt.decisionCount);
  return [
    ...goalBlocks(input, told),
    ...ifNew("pull_request", "PULL_REQUEST", ({ background }) => background.pull_request ?? null),
    ...ifNew("plan_context", "PLAN_CONTEXT", ({ background }) => background.plan_context),
    ...ifNew("plan", "PLAN", ({ plan_blob }) => plan_blob),
    ...ifNew("conventions", "CONVENTIONS", ({ background }) => background.conventions),
    ...ruleBlocks(input, told),
    ...standingBlocks(input, told),
    ...withData(section("decisions"), "DECISIONS", recallDecisions(review, decisions)),
  ];
}
