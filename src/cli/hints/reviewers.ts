import type { ReviewerHint } from "../../api/hints/reviewers.ts";
import type { Wordings } from "../../api/hints/wordings.ts";

const CLOSE_PROJECT = "Run the command again with --no-read-project to review the subject alone.";

export const REVIEWERS: Wordings<ReviewerHint> = {
  close_project: () => CLOSE_PROJECT,
  narrow_or_close_project: () => CLOSE_PROJECT,
  correct_project_path: () =>
    "Pass --read-project in the project's folder, or --no-read-project to review the subject alone.",
  wait_for_quota: () => "Go on once the quota is back, or choose another with --reviewer.",
  narrow_or_configure: ({ change, afterTimeout }) =>
    afterTimeout
      ? `Run the command again. If it times out again, narrow the subject, or ${change}.`
      : `Narrow the subject, or ${change}.`,
  do_not_resend: () =>
    "Do not send it again as it is: each refusal may count against the account. Leave out the part that was flagged, or choose another reviewer with --reviewer.",
  retry_then_doctor: () => "Run the command again. If it fails again, run `clonst doctor`.",
  check_model: ({ setting }) =>
    `If the message names the model, give another with --model, or fix ${setting} in config.json. Otherwise run the command again, then try \`clonst doctor\`.`,
};
