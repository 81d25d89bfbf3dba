import * as z from "zod";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { threadIdArgument, waitSecondsArgument } from "../../api/request.ts";
import { defineTool } from "../tool.ts";

const LISTED_REVIEWS = 10;

export const status = defineTool({
  name: "clonst_status",
  title: "Collect, cancel or find a review",
  description:
    "A review's latest result, or that it is running or interrupted. With no arguments, the recent reviews, to find a lost thread_id. Spends no quota.",
  input: z.strictObject({
    thread_id: threadIdArgument.optional().describe("Leave it out to list recent reviews."),
    wait_seconds: waitSecondsArgument
      .optional()
      .describe("How long to wait for a running round (0). Stay under your client's limit."),
    cancel: z
      .boolean()
      .optional()
      .describe("End the running round, or close an idle review unapproved."),
  }),
  alwaysLoad: false,
  async run({ thread_id, wait_seconds = 0, cancel = false }, context) {
    if (thread_id?.trim()) {
      const { collectRound } = await import("../waiting/collect-round.ts");
      return collectRound({ threadId: thread_id, waitSeconds: wait_seconds, cancel }, context);
    }
    if (cancel) {
      throw invalidInput(
        "`cancel` needs a `thread_id`.",
        advice("Call clonst_status with no arguments to find it."),
      );
    }
    const { listReviews } = await import("../../history/list.ts");
    const { loadConfig } = await import("../../settings/load.ts");
    const query = { limit: LISTED_REVIEWS, resolved: loadConfig(context.home) };
    return { status: "ok", reviews: await listReviews(context.home, query) };
  },
});
