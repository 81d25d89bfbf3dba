import type { GeneralHint } from "../../api/hints.ts";
import type { Wordings } from "../../api/hints/wordings.ts";
import { withRequestNames } from "../../api/phrase.ts";

const THEN_REPEAT = " Then repeat this call.";

export const GENERAL: Wordings<GeneralHint> = {
  advice: ({ text }) => withRequestNames(text),
  user_must: ({ action, retry }) => `The user must ${action}.${retry ? THEN_REPEAT : ""}`,
  user_can: ({ action }) => `The user can ${action}.`,
  retry: ({ first }) => (first ? withRequestNames(first) + THEN_REPEAT : "Repeat this call."),
  then_retry: () => THEN_REPEAT.trim(),
  correct_input: () => "Correct that and repeat the call. Nothing was changed.",
  report_bug: () =>
    "Tell the user that this call failed, and that the message is worth reporting to Clonst's maintainers.",
};
