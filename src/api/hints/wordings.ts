import type { ErrorKind } from "../error-kinds.ts";
import type { SingleHint } from "../hints.ts";

/** One door's sentence for every kind of hint. A missing kind is a type error. */
export type Wordings<Area extends SingleHint> = {
  [Kind in Area["kind"]]: (hint: Extract<Area, { kind: Kind }>) => string;
};

/** Null for a kind that this release does not know. */
export function wordWith(wordings: Wordings<SingleHint>, hint: SingleHint): string | null {
  if (!Object.hasOwn(wordings, hint.kind)) return null;
  const word = wordings[hint.kind] as (hint: SingleHint) => string;
  return word(hint);
}

/** Right at both doors. It serves where the error's own hint cannot be worded. */
export const ADVICE_BY_ERROR: Record<ErrorKind, string> = {
  invalid_input: "Correct that, then try again.",
  nothing_to_review: "Name the work that is to be reviewed.",
  too_large: "Split the work, and review each part on its own.",
  decision_pending: "The review goes on once that is decided.",
  round_limit: "The review goes on once more rounds are allowed.",
  busy: "Try again once the running round has ended.",
  cli_not_found: "The reviewer's program must be installed. `clonst doctor` shows how.",
  not_logged_in: "The reviewer's program needs a login. `clonst doctor` shows how.",
  quota_exhausted: "Go on once the quota is back.",
  sandbox_failed: "`clonst doctor` shows what the sandbox lacks.",
  timeout: "Try again. If it times out again, narrow the subject.",
  empty_response: "Try again. If it happens again, choose another reviewer.",
  exec_failed: "Try again. If it fails again, `clonst doctor` may show why.",
  cancelled: "Nothing is lost.",
  storage_failed: "Clonst's home folder must be writable and have free space.",
  internal: "This message is worth reporting to Clonst's maintainers.",
};
