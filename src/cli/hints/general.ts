import type { GeneralHint } from "../../api/hints.ts";
import type { Wordings } from "../../api/hints/wordings.ts";
import { capitalised, withFlagNames } from "./terms.ts";

const THEN_RUN_AGAIN = " Then run the command again.";

export const GENERAL: Wordings<GeneralHint> = {
  advice: ({ text }) => withFlagNames(text),
  user_must: ({ action, retry }) => `${capitalised(action)}.${retry ? THEN_RUN_AGAIN : ""}`,
  user_can: ({ action }) => `You can ${action}.`,
  retry: ({ first }) => (first ? withFlagNames(first) + THEN_RUN_AGAIN : "Run the command again."),
  then_retry: () => THEN_RUN_AGAIN.trim(),
  correct_input: () => "Correct that and run the command again. Nothing was changed.",
  report_bug: () => "Please report this message to Clonst's maintainers.",
};
