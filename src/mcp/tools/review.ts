import { reviewRequestSchema } from "../../api/request.ts";
import { defineTool } from "../tool.ts";

export const review = defineTool({
  name: "clonst_review",
  title: "Get a second model's review",
  description:
    "One round of review by another vendor's model, which cannot write. Call it unasked for a plan or a change where logic, data, APIs, state or security is at stake. Takes minutes and spends quota. Then follow next_action.",
  input: reviewRequestSchema,
  alwaysLoad: true,
  async run(request, context) {
    const { answerReviewCall } = await import("../waiting/review-call.ts");
    return answerReviewCall(request, context);
  },
});
