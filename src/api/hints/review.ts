import type { WayForward } from "../way-forward.ts";

/** How to find, collect or go on with a review. */
export type ReviewHint =
  /** The call was refused until the user chooses. */
  | { kind: "way_forward"; way: WayForward }
  | { kind: "round_running" }
  | { kind: "resume_round" }
  | { kind: "retry_round" }
  /** `otherwise` makes it the second choice, after another hint. */
  | { kind: "start_new_review"; otherwise?: boolean }
  | { kind: "give_whole_id" }
  | { kind: "name_plan" }
  | { kind: "list_reviews" }
  /** `argument` is the one that held the id: `thread_id` or `plan`. */
  | { kind: "check_review_id"; argument: string }
  | { kind: "drop_replies"; argument: string }
  | { kind: "ask_for_ruling" }
  | { kind: "ask_for_answer" };
