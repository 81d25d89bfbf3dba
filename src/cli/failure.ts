import { type ClonstError, errorResult, type ErrorKind } from "../api/error.ts";
import { printable } from "../text/printable.ts";
import { jsonText, notify, paint, print, widthOf } from "./output.ts";
import { localTime, wrapped } from "./text.ts";
import { forTerminal, withFlags } from "./wording.ts";

/** Where the author's next step is not a person's. */
const HINTS: Partial<Record<ErrorKind, string>> = {
  decision_pending: "No reviewer was asked.",
  round_limit: "No reviewer was asked.",
  busy: "Run the command again once that round has ended. `clonst list` shows its state.",
  cancelled: "Nothing is lost.",
  internal: "Please report this message to Clonst's maintainers.",
};

function hintFor({ kind, hint, retry_at }: ClonstError["failure"]): string {
  if (kind !== "quota_exhausted") return HINTS[kind] ?? forTerminal(hint);
  return `Go on once the quota is back${retry_at ? `, at ${localTime(retry_at)}` : ""}, or choose another with --reviewer.`;
}

export function printFailure(error: ClonstError, { json }: { json: boolean }): void {
  if (json) return print(jsonText(errorResult(error)));
  const style = paint(process.stderr);
  const width = widthOf(process.stderr);
  const line = (label: string, color: (text: string) => string, text: string): string =>
    color(label) + wrapped(printable(text), width, label.length).slice(label.length);
  // This kind quotes another program, whose words stay as they are.
  const [first = "", ...quoted] = printable(error.message).split("\n");
  notify(line("error: ", style.red, error.kind === "exec_failed" ? first : withFlags(first)));
  // Further lines are a reviewer's words. Behind a bar, none passes for ours, or for a command to a CI runner.
  for (const text of quoted) {
    notify(wrapped(text, width - 7, 0).replace(/^/gm, `     ${style.dim("│")} `));
  }
  notify(line(" hint: ", style.dim, hintFor(error.failure)));
}
