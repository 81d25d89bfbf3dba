// A ruling or an answer of the user's that holds for a whole repository.

import * as z from "zod";
import { sha256 } from "../text/hash.ts";

const USER_RULINGS = ["fix", "waive"] as const;

export const standingDecisionSchema = z.object({
  id: z
    .string()
    .regex(/^D\d{1,9}$/, "expected an id such as D1")
    .describe("Such as `D1`."),
  point: z.string().min(1).describe("The finding or the question that it answers."),
  ruling: z
    .enum(USER_RULINGS)
    .nullable()
    .default(null)
    .describe("Null for the answer to a question."),
  answer: z.string().default("").describe("The user's words."),
  file: z
    .string()
    .min(1)
    .nullable()
    .default(null)
    .describe("From the repository's top. Null makes it apply to every review."),
  quote: z.string().nullable().default(null).describe("The line that the finding was about."),
  date: z.iso.date().nullable().default(null).describe("The day on which it was made."),
});
export type StandingDecision = z.infer<typeof standingDecisionSchema>;

/** A decision as a journal records it. */
export const recordedDecisionSchema = standingDecisionSchema.extend({
  /** Where two decisions chose one id, the second gets a letter, as in `D1b`. */
  id: z.string(),
  /** Its `decisionKey`, which stays when its id changes or its file is renamed. */
  key: z.string(),
  /** Whether it comes from `.clonst.json`. */
  shared: z.boolean(),
});
export type RecordedDecision = z.infer<typeof recordedDecisionSchema>;

/** Equal for two copies of one decision, whatever their ids. */
export const decisionKey = ({ point, ruling, answer, file }: StandingDecision): string =>
  sha256(JSON.stringify([point, ruling, answer, file])).slice(0, 16);

/** A decision as a result names it. */
export const appliedDecisionSchema = z.object({
  id: z.string(),
  point: z.string(),
  ruling: z.enum(USER_RULINGS).nullable(),
  answer: z.string(),
  file: z.string().nullable(),
  date: z.string().nullable(),
  shared: z.boolean(),
  /** The findings of this review that it settled. */
  settled: z.array(z.string()),
  /** The finding or the question of this review that it was made on. */
  remembered_from: z.string().nullable(),
});
export type AppliedDecision = z.infer<typeof appliedDecisionSchema>;
