// The lines of a journal. This is a stored format: a new field must be optional or have a default,
// and any other change takes a new format number.

import * as z from "zod";
import { readingSchema } from "../answer/schema.ts";
import { modelChoicesSchema } from "../api/models.ts";
import { recordedDecisionSchema } from "../api/standing-decision.ts";
import { FOCUSES, snapshotSummarySchema, storedTextSchema, targetSchema } from "../api/subject.ts";
import { usageSchema } from "../api/usage.ts";
import {
  conversationSchema,
  failureSchema,
  findingUpdateSchema,
  outcomeSchema,
} from "./outcome.ts";

export const JOURNAL_FORMAT = 2;

const settingsSchema = z.object({
  content: storedTextSchema.nullable(),
  target: targetSchema.nullable(),
  context: z.string().nullable(),
  project_path: z.string().nullable(),
  /** The author closed the project in so many words, which `open_project: "always"` respects. */
  project_closed: z.boolean(),
  review_focus: z.enum(FOCUSES),
  language: z.string().nullable(),
  max_rounds: z.number().nullable(),
  plan: z.string().nullable(),
  reviewers: z.array(z.string()).nullable(),
  /** Null leaves it to the setting `split_large_changes`. */
  split: z.boolean().nullable(),
  /** Null leaves every model and effort to the settings. */
  models: modelChoicesSchema.nullable(),
});

const notesSchema = z.object({
  responses: z.array(
    z.object({
      id: z.string(),
      action: z.enum(["fixed", "rejected"]),
      reason: z.string(),
      alternative: z.string(),
    }),
  ),
  changes_made: z.string(),
  changes_rejected: z.string(),
});

const decisionSchema = z.object({
  id: z.string(),
  answer: z.string(),
  ruling: z.enum(["fix", "waive"]).nullable(),
  /** The answer came as a changed `context`, in the author's words. */
  relayed: z.boolean(),
});

/** Each is the key of a stored text, or null where there is none. */
const backgroundSchema = z.object({
  commit_messages: z.string().nullable(),
  plan_context: z.string().nullable(),
  conventions: z.string().nullable(),
  /** A pull request's title and description. */
  pull_request: z.string().optional(),
});

const roundStartSchema = z.object({
  round: z.number(),
  /** Asks the absent reviewers of a round that already counts. */
  retry: z.boolean(),
  /** The hash of all that the reviewers judge. */
  inputs: z.string(),
  /** The same without the subject. While it holds, a part that has not changed keeps its answer. */
  yardstick: z.string().optional(),
  snapshot: snapshotSummarySchema,
  /** The blob that holds the reviewed plan with its decisions. */
  plan_blob: z.string().nullable(),
  background: backgroundSchema.optional(),
  /** The project as the call and the user's settings together leave it. Format 1 went by the call alone. */
  project: z.object({ path: z.string().nullable(), may_open: z.boolean() }).optional(),
  /** The standing decisions that the reviewers are told. Forgetting one later rewrites nothing. */
  standing_decisions: z.array(recordedDecisionSchema).optional(),
  /** What `.clonst.json` denies, so that a round which is recovered later keeps to it. */
  shared_deny_read: z.array(z.string()).optional(),
  /** What that file excludes, which look-ups leave out too. */
  shared_exclude: z.array(z.string()).optional(),
  /** In a review in parts: the new hash of each file outside the subject that changed after a look-up. */
  changed_outside: z.record(z.string(), z.string()).optional(),
  /** The English name of the reviewer's language. */
  language: z.string().nullable(),
  panel: z.array(z.string()),
  /** The rest of the panel has answered these inputs already. */
  asked: z.array(z.string()),
  /** Which part each of them is asked about. Only where the subject is reviewed in parts. */
  conversations: z.array(conversationSchema).optional(),
  checkpoint_every: z.number(),
  warnings: z.array(z.string()),
});

const accessSchema = z.enum(["closed", "look_ups", "shell"]);

const turnStartSchema = conversationSchema.extend({
  /** Names the turn's raw folder. */
  turn: z.number(),
  /** Differs from `seat` where a fallback stands in. */
  reviewer: z.string(),
  vendor: z.string().nullable(),
  purpose: z.enum(["review", "follow_up", "resend", "look_up"]),
  /** How much of the subject the prompt holds. */
  sent: z.enum(["whole", "difference", "nothing"]),
  session: z.string().nullable(),
  /** How the reviewer reads the project. Missing in format 1, which had no look-ups. */
  access: accessSchema.optional(),
  /** Why that is less than the user asked for. */
  access_warning: z.string().nullable().optional(),
  /** The folder that its shell may read. */
  project_path: z.string().nullable(),
  deadline: z.number(),
});

const turnEndSchema = z.object({
  turn: z.number(),
  reading: readingSchema.nullable(),
  failure: failureSchema.nullable(),
  retry_in_new_session: z.boolean(),
  session: z.string().nullable(),
  compacted: z.boolean(),
  model: z.string().nullable(),
  effort: z.string().nullable(),
  usage: usageSchema.nullable(),
  commands: z.array(z.string()),
  warnings: z.array(z.string()),
  quota: z.object({ used_percent: z.number(), resets_at: z.string().nullable() }).nullable(),
  memo: z.record(z.string(), z.unknown()),
  /** Read from the raw output after the program that ran the turn had died. */
  recovered: z.boolean(),
  /** How long it ran. Missing where nobody watched it. */
  seconds: z.number().optional(),
});

const lookedUpSchema = z.object({
  /** The turn that asked. */
  turn: z.number(),
  /** The key of the stored text that the reviewer is sent. */
  blob: z.string(),
  /** One line for each request. */
  summaries: z.array(z.string()),
  /** The files of which text was shown. */
  files: z.array(z.string()),
  /** A hash of each such file that is not in the subject, to tell later that it has changed. */
  outside: z.record(z.string(), z.string()).optional(),
  warnings: z.array(z.string()),
});

const openingSchema = z.object({
  thread_id: z.string(),
  report_id: z.string(),
  author: z.string().nullable(),
  /** Where the author was working. */
  folder: z.string(),
  /** The round at which a Codex session that Clonst had no journal for was taken over. */
  adopted_at_round: z.number().nullable(),
});

const event = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  when: string,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> =>
  z.object({ type: z.literal(type), ...shape }).describe(when);

export const eventSchema = z.discriminatedUnion("type", [
  event("opened", "The first line.", openingSchema.shape),
  event("decided", "The user answered or ruled, even if the round is then refused.", {
    decisions: z.array(decisionSchema),
  }),
  event("remembered", "The user made a decision hold for the whole repository.", {
    from: z.string(),
    decision: recordedDecisionSchema,
  }),
  event("reopened", "The standing decision that settled these findings has ended.", {
    findings: z.array(z.string()),
  }),
  event("submitted", "The author changed the subject or a setting, or declared something.", {
    settings: settingsSchema.partial(),
    notes: notesSchema.nullable(),
    inputs: z.string(),
  }),
  event("inherited", "Other reviews have findings open on the work that was submitted.", {
    findings: z.array(findingUpdateSchema),
  }),
  event("round_started", "A call was admitted and its snapshot stored.", roundStartSchema.shape),
  event("turn_started", "Before a reviewer's process starts.", turnStartSchema.shape),
  event("turn_finished", "Its raw output was read.", turnEndSchema.shape),
  event("looked_up", "Clonst answered a reviewer's request to see code.", lookedUpSchema.shape),
  event("round_finished", "What the round decided. With no answer, it does not count.", {
    seconds: z.number(),
    changed_since: z.array(z.string()),
    /** Missing only in format 1. */
    outcome: outcomeSchema.optional(),
  }),
  event("collected", "A caller was given the latest result.", {}),
  event("sealed", "The author's closing summary. The last one stands.", { summary: z.string() }),
  event("closed", "The review was closed unapproved.", {}),
]);

export type ReviewEvent = z.infer<typeof eventSchema>;
export type StampedEvent = ReviewEvent & { at: string };
export type EventOf<Type> = Extract<StampedEvent, { type: Type }>;
export type Settings = z.infer<typeof settingsSchema>;
export type Notes = z.infer<typeof notesSchema>;
export type Decision = z.infer<typeof decisionSchema>;
export type RoundStart = z.infer<typeof roundStartSchema>;
export type TurnStart = z.infer<typeof turnStartSchema>;
export type TurnEnd = z.infer<typeof turnEndSchema>;
export type Access = z.infer<typeof accessSchema>;
export type Background = z.infer<typeof backgroundSchema>;
export type LookedUp = z.infer<typeof lookedUpSchema>;
