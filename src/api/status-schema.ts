import * as z from "zod";
import { usageTotalSchema } from "./usage.ts";
import { STEPS } from "./vocabulary.ts";

/** What stands in for a result while a review has none to give. */
export const standingSchema = z.strictObject({
  status: z
    .enum(["running", "interrupted", "closed"])
    .describe("`closed` follows `cancel` on an idle review."),
  thread_id: z.string().describe("Names the review."),
  round: z.number().describe("The round in question."),
  consensus: z.literal(false).describe("None of these is an approval."),
  next_action: z.string().describe("Which call comes next."),
});
export type Standing = z.infer<typeof standingSchema>;

export const listedReviewSchema = z.strictObject({
  thread_id: z.string().describe("Names the review."),
  report_id: z.string().describe("Names its report."),
  state: z
    .enum([...STEPS, "running", "interrupted", "failed", "closed"])
    .describe("Its next step, or why it has none."),
  round: z.number().describe("The last round that counts; 0 before the first."),
  open_findings: z.number().describe("How many findings are open."),
  root: z.string().describe("The target's root, else the project, else the author's folder."),
  branch: z.string().nullable().describe("The target's branch."),
  goal: z.string().nullable().describe("The start of its context."),
  updated_at: z.string().describe("An ISO 8601 time."),
  total_usage: usageTotalSchema
    .nullable()
    .describe("The tokens of all its rounds, where reported."),
});
export type ListedReview = z.infer<typeof listedReviewSchema>;
