import type { ReviewHint } from "../../api/hints/review.ts";
import type { Wordings } from "../../api/hints/wordings.ts";
import { wayForwardForModel } from "./way-forward.ts";

const LISTS = "clonst_status with no arguments lists recent reviews.";

export const REVIEW: Wordings<ReviewHint> = {
  way_forward: ({ way }) => wayForwardForModel(way),
  round_running: () =>
    "Call clonst_status with this thread_id and wait_seconds to collect its result, or with cancel: true to end it. If this call brought anything new, repeat it afterwards.",
  resume_round: () =>
    "Nothing is lost. Call clonst_review with this thread_id alone to run the round again.",
  retry_round: () => "Repeat the call, or pass thread_id alone, to try this round again.",
  start_new_review: ({ otherwise }) =>
    `${otherwise ? "Or start" : "Start"} a new review, without thread_id.`,
  give_whole_id: () => "Give the whole thread_id.",
  name_plan: () =>
    'Pass the thread_id of the plan\'s own review, or plan: "" and describe the plan in `context`.',
  list_reviews: () => `Use the report_id or thread_id of a result. ${LISTS}`,
  check_review_id: ({ argument }) =>
    `Pass the thread_id of an earlier result, or leave \`${argument}\` out. ${LISTS}`,
  drop_replies: ({ argument }) =>
    `Leave \`${argument}\` out, or pass the thread_id of the review that you mean.`,
  ask_for_ruling: () => 'Ask the user, then add ruling: "fix" or "waive".',
  ask_for_answer: () => "Ask the user, and pass their words as `answer`.",
};
