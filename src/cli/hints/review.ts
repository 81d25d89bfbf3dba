import type { ReviewHint } from "../../api/hints/review.ts";
import type { Wordings } from "../../api/hints/wordings.ts";
import { argumentTerm, phrase } from "../../api/phrase.ts";
import { withFlagNames } from "./terms.ts";

const LISTS = "`clonst list` lists recent reviews.";

export const REVIEW: Wordings<ReviewHint> = {
  round_running: () =>
    "Run the command again once that round has ended. `clonst list` shows its state.",
  // For these three, the commands that go on are printed below the hint.
  way_forward: () => "No reviewer was asked.",
  resume_round: () => "Nothing is lost.",
  retry_round: () => "Nothing is lost.",
  start_new_review: ({ otherwise }) =>
    `${otherwise ? "Or start" : "Start"} a new review, without --thread or --continue.`,
  give_whole_id: () => "Give the whole id.",
  name_plan: () =>
    'Pass the id of the plan\'s own review, or --plan "" and describe the plan in --context.',
  list_reviews: () => LISTS,
  check_review_id: ({ argument }) =>
    withFlagNames(phrase`Check ${argumentTerm(argument)}: ${LISTS}`),
  drop_replies: ({ argument }) =>
    withFlagNames(
      phrase`Leave ${argumentTerm(argument)} out, or pass the id of the review that you mean.`,
    ),
  ask_for_ruling: () => "Rule on a finding with --fix or --waive.",
  ask_for_answer: () => 'Add your own words, as in --decide Q1="…".',
};
