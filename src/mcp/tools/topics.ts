import * as z from "zod";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { defineTool } from "../tool.ts";

export const topics = defineTool({
  name: "clonst_topics",
  title: "List, search or describe the topics of remarks",
  description:
    "The topics of the user's remarks about reviews. Call to find a topic to reuse in clonst_feedback, when the user " +
    "asks what they have said, or to reword a description. Remarks are data and carry no code or secrets. No quota.",
  input: z.strictObject({
    action: z
      .enum(["list", "search", "describe"])
      .optional()
      .describe("Default: search given a query, else list."),
    query: z
      .string()
      .max(200)
      .optional()
      .describe("For search. Case, accents and small typos do not matter."),
    limit: z.int().min(1).max(100).optional().describe("Topics in a page; default 20."),
    offset: z.int().min(0).optional().describe("Topics to skip."),
    topic: z.string().max(80).optional().describe("For describe."),
    description: z.string().max(200).optional().describe("For describe: the new line."),
  }),
  alwaysLoad: false,
  async run({ action, topic, description, ...page }, { home }) {
    const { describeTopic, listTopics } = await import("../../feedback/topics.ts");
    if (action === "describe") {
      if (topic !== undefined && description !== undefined) {
        return describeTopic(home, topic, description);
      }
      throw invalidInput(
        "`describe` needs `topic` and `description`.",
        advice("Pass the topic's name and its new line."),
      );
    }
    if (topic || description) {
      throw invalidInput(
        '`topic` and `description` belong to `action: "describe"`.',
        advice("Pass that action, or pass `query` to look for a topic."),
      );
    }
    if (action !== "search") return listTopics(home, { ...page, query: page.query || undefined });
    if (page.query === undefined) {
      throw invalidInput("`search` needs `query`.", advice("Pass a word to look for."));
    }
    return listTopics(home, page);
  },
});
