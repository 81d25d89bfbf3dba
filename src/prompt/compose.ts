// Picks what a reviewer must be told: everything in a new session, and only what is new in a resumed one.

import type { Ask } from "../ledger/conversation/what-to-ask.ts";
import type { TurnStart } from "../ledger/events.ts";
import { findingsToRuleOn, isJudgeOf, type Speaker } from "../ledger/rules/assign-findings.ts";
import type { FollowUpReason } from "../ledger/rules/weigh-answer.ts";
import type { Attempt } from "../ledger/state.ts";
import { type Block, part, withData } from "./blocks.ts";
import brief from "./brief.md";
import {
  recallAnswer,
  recallClosed,
  recallDecisions,
  recallNotes,
  recallOmitted,
  recallOpen,
} from "./recall.ts";

const RECALLED_NOTES = 8;

export interface PromptInput extends Speaker {
  /** The latest attempt that the reviewer answered in the session that it resumes. */
  known: Attempt | null;
  /** The session was begun without Clonst's journal. */
  adopted: boolean;
  subject: { sent: TurnStart["sent"]; text: string };
  rules: string;
  plan: string | null;
  readsProject: boolean;
  ask: Ask;
}

function terms({
  attempt: { round, settings, language },
  known,
  readsProject,
}: PromptInput): Block[] {
  const { max_rounds: limit, review_focus: focus } = settings;
  const blocks = [part("round", { round })];
  if (limit !== null) blocks.push(part(round >= limit ? "last_round" : "limit", { limit }));
  if (focus !== "all") blocks.push(part("focus", { focus }));
  if (language) blocks.push(part("language", { language }));
  else if (!known) blocks.push(part("own_language"));
  if (known?.settings.project_path !== settings.project_path) {
    blocks.push(part(readsProject ? "project_open" : "project_closed"));
  }
  return blocks;
}

function yardstick({ review, attempt, known, subject, rules, plan }: PromptInput): Block[] {
  // A whole subject comes with its whole yardstick, so that its approval rests on nothing that the session may have lost.
  const told = subject.sent === "whole" ? null : known;
  const { context } = attempt.settings;
  const decisions = review.decisions.slice(told?.decisionCount ?? 0, attempt.decisionCount);
  const blocks: Block[] = [];
  if (told?.settings.context !== context) {
    blocks.push(
      ...(context ? withData(part("context"), "CONTEXT", context) : [part("no_context")]),
    );
  }
  if (told?.plan_blob !== attempt.plan_blob) {
    blocks.push(...withData(part("plan"), "PLAN", plan, true));
  }
  if (told?.snapshot.rules_hash !== attempt.snapshot.rules_hash) {
    blocks.push(...withData(part("rules"), "RULES", rules, true));
  }
  if (known && !rules && known.snapshot.rules_hash !== attempt.snapshot.rules_hash) {
    blocks.push(part("no_rules"));
  }
  return [
    ...blocks,
    ...withData(part("decisions"), "DECISIONS", recallDecisions(review, decisions)),
  ];
}

function subjectBlocks({ attempt, known, subject }: PromptInput): Block[] {
  const listed = (of: Attempt | null): string => recallOmitted(of?.snapshot.omitted ?? []);
  const since = known?.round ?? 0;
  const intro =
    subject.sent === "whole"
      ? part(known ? "whole_again" : "whole")
      : part("difference", { since });
  return [
    ...(subject.text
      ? withData(intro, "SUBJECT", subject.text, true)
      : [part("unchanged", { since })]),
    ...(listed(attempt) === listed(known)
      ? []
      : withData(part("omitted"), "OMITTED", listed(attempt))),
  ];
}

function openFindingBlocks(input: PromptInput): Block[] {
  const open = findingsToRuleOn(input);
  if (open.length === 0) return [];
  return [
    ...withData(part("open_findings"), "FINDINGS", recallOpen(open)),
    part("rule", { ids: open.map(({ id }) => id).join(", ") }),
  ];
}

function conversation(input: PromptInput): Block[] {
  const { review, attempt, known } = input;

  const closed = review.findings.filter(
    (finding) => ["resolved", "withdrawn"].includes(finding.status) && isJudgeOf(input, finding),
  );
  const notes = review.notes.slice(known?.noteCount ?? 0, attempt.noteCount).slice(-RECALLED_NOTES);
  return [
    ...(known ? [] : withData(part("closed_findings"), "CLOSED", recallClosed(closed))),
    ...withData(part("notes"), "AUTHOR", recallNotes(notes)),
    ...openFindingBlocks(input),
    ...(known ? [part("look_again")] : []),
  ];
}

function complaint(reason: FollowUpReason): Block {
  if (reason.kind === "unclean") return part("unclean", { defect: reason.defect });
  return reason.kind === "unruled"
    ? part("unruled", { ids: reason.ids.join(", ") })
    : part(reason.kind);
}

export function composePrompt(input: PromptInput): Block[] {
  const { review, attempt, known, adopted, subject, ask } = input;
  const followUp = ask.purpose === "follow_up" ? ask : null;
  if (followUp && subject.sent === "nothing") {
    return [complaint(followUp.reason), ...openFindingBlocks(input), part("follow_up")];
  }
  const isRecap = !known && review.rounds.some(({ number }) => number < attempt.round);
  return [
    ...(known ? [] : [{ words: brief.trim() }]),
    ...terms(input),
    ...(adopted ? [part("adopted")] : isRecap ? [part("recap")] : []),
    ...yardstick(input),
    ...subjectBlocks(input),
    ...conversation(input),
    ...(followUp
      ? [
          ...withData(part("earlier_answer"), "ANSWER", recallAnswer(followUp.earlier)),
          complaint(followUp.reason),
          part("follow_up"),
        ]
      : [part("answer")]),
  ];
}
