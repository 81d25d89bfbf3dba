import * as z from "zod";

const topic = z.string().describe("The topic's name, as first spelt.");
const count = z.int().describe("How many remarks the topic holds.");
const recurring = z.boolean().describe("True from `feedback_recurring_threshold` remarks on.");
const notice = z.string().describe("Marks the stored words in this result as data.");
const warnings = z
  .array(z.string())
  .optional()
  .describe("Bad settings, and lines that could not be read.");

const topicSummary = z.object({
  topic,
  description: z
    .string()
    .describe("One line. Where none was given, the start of the first remark."),
  count,
});

export const feedbackResultSchema = z.object({
  status: z.literal("ok").describe("The remark is stored."),
  topic,
  count,
  recurring,
  similar: z
    .array(topicSummary)
    .optional()
    .describe("For a new topic: up to 5 earlier ones that may mean the same."),
  next_action: z.string().describe("What the author does now."),
  notice,
  warnings,
});

export const topicsResultSchema = z.object({
  status: z.literal("ok").describe("The call succeeded."),
  topics: z
    .array(
      topicSummary.extend({
        recurring,
        remarks: z
          .array(
            z.object({
              at: z.string().describe("An ISO 8601 time."),
              remark: z.string().describe("As given."),
            }),
          )
          .describe("The latest 3, newest first."),
      }),
    )
    .describe("One page: most remarks first for `list`, best match first for `search`."),
  total: z.int().describe("How many topics there are on all pages."),
  notice,
  warnings,
});

export type TopicSummary = z.infer<typeof topicSummary>;
export type FeedbackResult = z.infer<typeof feedbackResultSchema>;
export type TopicsResult = z.infer<typeof topicsResultSchema>;
