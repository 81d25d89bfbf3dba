// What a round decided, as the journal stores it. The fold applies these facts and decides nothing,
// so a later change to the rules cannot rewrite an earlier review.

import * as z from "zod";
import { demandSchema, questionSchema, readingSchema, RULINGS } from "../answer/schema.ts";
import { ERROR_KINDS, type ErrorKind } from "../api/error.ts";
import { storedHintSchema } from "../api/hints/stored.ts";
import { FINDING_STATUSES, STEPS } from "../api/vocabulary.ts";

export const failureSchema = z.object({
  kind: z.enum(Object.keys(ERROR_KINDS) as ErrorKind[]),
  message: z.string(),
  hint: storedHintSchema,
  retry_at: z.string().optional(),
});

/** One reviewer's exchange about one part of the subject. */
export const conversationSchema = z.object({
  /** The reviewer's place on the panel. A fallback takes over the seat, with its findings. */
  seat: z.string(),
  /** Null where the subject is reviewed whole. */
  part: z.number().nullable().default(null),
});

const historyEntrySchema = z.object({
  round: z.number(),
  /** `author`, `user`, or a reviewer's name. */
  by: z.string(),
  action: z.enum([
    "raised",
    "repeated",
    ...RULINGS,
    "fixed",
    "rejected",
    "fix",
    "waive",
    "reopened",
  ]),
  text: z.string(),
  alternative: z.string().optional(),
});

/** A finding that is new or has changed. `history` holds only the entries to add. */
export const findingUpdateSchema = demandSchema.omit({ repeats: true }).extend({
  id: z.string(),
  status: z.enum(FINDING_STATUSES),
  reviewer: z.string(),
  /** The seats that rule on it: the one that raised it, or the rest once that one is dropped. */
  judges: z.array(z.string()),
  /** The part in whose conversations it is ruled on. */
  part: z.number().nullable(),
  /** How often the author rejected it in vain, since the user last ruled. */
  failed_rejections: z.number(),
  history: z.array(historyEntrySchema),
  /** Set where another review raised it against the same version of the work. */
  inherited_from: z.object({ thread_id: z.string(), id: z.string() }).optional(),
  /** The key of the standing decision that waives it, where the user has not ruled on it here. */
  settled_by: z.string().optional(),
});

const minorDefectSchema = demandSchema.omit({ repeats: true, severity: true }).extend({
  id: z.string(),
  /** It never blocks, so the author's word is enough to close it. */
  status: z.enum(["open", "fixed", "declined"]),
  reviewer: z.string(),
  round: z.number(),
  part: z.number().nullable(),
});

const answerSchema = conversationSchema.extend({
  /** The turn whose answer stands. */
  turn: z.number(),
  /** That answer with what it keeps of earlier turns. Null where it keeps nothing of them. */
  merged: readingSchema.nullable(),
  in_full: z.boolean(),
  approves: z.boolean(),
  /** The findings that it raised, repeated or upheld. */
  objections: z.array(z.string()),
  /** The finding of each of its required changes, in their order. */
  demand_ids: z.array(z.string()),
  risks: z.array(z.string()),
});

export const outcomeSchema = z.object({
  answers: z.array(answerSchema),
  absent: z.array(conversationSchema.extend({ failure: failureSchema })),
  findings: z.array(findingUpdateSchema),
  /** Those that are new or have changed. */
  minor_defects: z.array(minorDefectSchema).default([]),
  questions: z.array(
    z.object({
      id: z.string(),
      asked: questionSchema,
      text: z.string(),
      reviewer: z.string(),
      challenges: z.string().optional(),
    }),
  ),
  warnings: z.array(z.string()),
  /** Rounds in a row, since the last checkpoint, that did not lower the number of open findings. */
  stalled: z.number(),
  consensus: z.boolean(),
  step: z.enum(STEPS),
});

export type Conversation = z.infer<typeof conversationSchema>;
export type HistoryEntry = z.infer<typeof historyEntrySchema>;
export type FindingUpdate = z.infer<typeof findingUpdateSchema>;
export type RecordedAnswer = z.infer<typeof answerSchema>;
export type Outcome = z.infer<typeof outcomeSchema>;
export type MinorDefect = z.infer<typeof minorDefectSchema>;
