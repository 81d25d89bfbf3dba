/** What to do about a reviewer that cannot work. */
export type ReviewerHint =
  /** Review the subject alone, since the project cannot be opened safely. */
  | { kind: "close_project" }
  | { kind: "narrow_or_close_project" }
  | { kind: "correct_project_path" }
  | { kind: "wait_for_quota" }
  /** `change` is what the user does in config.json: "raise timeout_per_call_seconds in config.json". */
  | { kind: "narrow_or_configure"; change: string; afterTimeout?: boolean }
  | { kind: "retry_then_doctor" }
  /** The provider refused the review under its usage policy. */
  | { kind: "do_not_resend" }
  /** `setting` is the key of config.json that names the model. */
  | { kind: "check_model"; setting: string };
