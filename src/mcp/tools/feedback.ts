import * as z from "zod";
import { defineTool } from "../tool.ts";

export const feedback = defineTool({
  name: "clonst_feedback",
  title: "Keep a remark about reviews",
  description:
    "Call whenever the user remarks on how reviews work, to anyone. No code or secrets. Changes no review; no quota.",
  input: z.strictObject({
    remark: z.string().max(2000).describe("Word for word."),
    topic: z
      .string()
      .max(80)
      .describe("Short name. Reuse one that means the same, in any language."),
    description: z.string().max(200).optional().describe("One line, for a new topic."),
  }),
  alwaysLoad: true,
  async run(remark, { home }) {
    const { recordRemark } = await import("../../feedback/record.ts");
    return recordRemark(home, remark);
  },
});
