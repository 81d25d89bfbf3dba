// The arguments of one round. Every description here costs the user tokens in each conversation.

import * as z from "zod";
import { ARGUMENT_LIMITS as LIMIT } from "./limits.ts";
import type { ModelChoices } from "./models.ts";
import { FOCUSES, SCOPES } from "./subject.ts";

const name = z.string().max(LIMIT.name);
const path = z.string().max(LIMIT.path);
const text = z.string().max(LIMIT.text);
const reason = z.string().max(LIMIT.reason);

export const threadIdArgument = name;
export const waitSecondsArgument = z.number().min(0).max(LIMIT.waitSeconds);

export const reviewRequestSchema = z
  .strictObject({
    target: z
      .strictObject({
        scope: z
          .enum(SCOPES)
          .describe(
            "uncommitted: new files too. branch: its commits and uncommitted work. files: whole files, anywhere",
          ),
        ref: name
          .optional()
          .describe("branch: the base branch. commit: a commit or a..b. pr: number or URL"),
        paths: z
          .array(path)
          .max(LIMIT.list)
          .optional()
          .describe("Narrows the scope; required for files"),
        exclude: z.array(path).max(LIMIT.list).optional().describe(".gitignore patterns"),
        root: path.optional().describe("Absolute; set it in a worktree or another repo"),
      })
      .describe("What Clonst reads from disk, anew in each round, against the base of round 1."),
    content: z
      .string()
      .max(LIMIT.content)
      .describe("Text that is in no file: whole, also when revised."),
    context: text.describe(
      "Goal, intended behaviour, non-goals, constraints, decisions made. The reviewer sees none of your conversation.",
    ),
    project_path: path.describe(
      'Absolute. Lets the reviewer look up code there; "" closes it again.',
    ),
    language: name.describe("The conversation's language tag, such as fr."),
    review_focus: z.enum(FOCUSES),
    max_rounds: z.int().min(1).describe("Only if the user sets a limit."),
    plan: name.describe("thread_id of the review of this work's plan."),
    reviewers: z
      .array(name)
      .min(1)
      .max(LIMIT.reviewers)
      .describe("Only if the user names them: codex, claude, gemini."),
    split: z.boolean().describe("Review a too_large subject in parts, if the user agrees."),
    thread_id: threadIdArgument.describe("Continues a review."),
    round: z.int().min(1).describe("Optional; Clonst counts."),
    responses: z
      .array(
        z.strictObject({
          id: name,
          action: z.enum(["fixed", "rejected"]),
          reason: reason.optional(),
          alternative: reason.optional(),
        }),
      )
      .max(LIMIT.list)
      .describe("One for each open finding. reason: how you fixed it, or why not."),
    changes_made: text.describe("Anything else that you changed."),
    changes_rejected: text.describe("Anything else that you declined, and why."),
    decisions: z
      .array(
        z.strictObject({
          id: name,
          answer: reason.optional(),
          ruling: z.enum(["fix", "waive"]).optional(),
          remember: z.boolean().optional(),
        }),
      )
      .max(LIMIT.list)
      .describe(
        "The user's own words, never yours: answer for a question, plus ruling for a finding. remember (for later reviews) only if they ask.",
      ),
    wait_seconds: waitSecondsArgument.describe(
      'Return status "running" after this long (540); collect with clonst_status.',
    ),
  })
  .partial();

export type ReviewRequest = z.infer<typeof reviewRequestSchema> & {
  /** No tool takes this: only the user, at the command line, chooses a model. */
  models?: ModelChoices | undefined;
};
