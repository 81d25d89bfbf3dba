import * as z from "zod";
import { ARGUMENT_LIMITS } from "../../api/limits.ts";
import { defineTool } from "../tool.ts";

export const reportSummary = defineTool({
  name: "clonst_report_summary",
  title: "Seal the closing summary",
  description: "Seal your closing summary at the top of the review's report. Spends no quota.",
  input: z.strictObject({
    report_id: z.string().max(ARGUMENT_LIMITS.name).describe("From the review's result."),
    summary: z
      .string()
      .max(ARGUMENT_LIMITS.text)
      .regex(/\S/, "must not be empty")
      .describe("Kept word for word; replaces an earlier one."),
  }),
  alwaysLoad: true,
  async run({ report_id, summary }, { home }) {
    const { sealSummary } = await import("../../history/seal.ts");
    return { status: "ok", report_path: sealSummary(home, report_id, summary) };
  },
});
