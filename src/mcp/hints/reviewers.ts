import type { ReviewerHint } from "../../api/hints/reviewers.ts";
import type { Wordings } from "../../api/hints/wordings.ts";

export const REVIEWERS: Wordings<ReviewerHint> = {
  close_project: () => 'Repeat the call with project_path: "" to review the subject alone.',
  narrow_or_close_project: () =>
    'Repeat the call with a narrower project_path, or with project_path: "" to review the subject alone.',
  correct_project_path: () =>
    'Pass the absolute path of the project\'s folder, or project_path: "" to review the subject alone.',
  wait_for_quota: () =>
    "Go on without this review, and tell the user so. The same thread_id resumes it once the quota is back.",
  narrow_or_configure: ({ change, afterTimeout }) =>
    afterTimeout
      ? `Repeat the call. If it times out again, narrow the subject, or have the user ${change}.`
      : `Narrow the subject, or have the user ${change}.`,
  do_not_resend: () =>
    "Do not send it again as it is: each refusal may count against the account. The user can choose another reviewer, or leave out the part that was flagged.",
  retry_then_doctor: () =>
    "Repeat this call once. If it fails again, show the user this message and have them run `clonst doctor`.",
  check_model: ({ setting }) =>
    `If the message names the model, the user must fix ${setting} in config.json. Otherwise repeat the call, then try \`clonst doctor\`.`,
};
