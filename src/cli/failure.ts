import type { ClonstError, ErrorKind } from "../api/error.ts";
import { errorResult } from "../mcp/error-result.ts";
import { printable } from "../text/printable.ts";
import { withFlagNames } from "./hints/terms.ts";
import { failureHintForPerson } from "./hints/word.ts";
import { jsonText, notify, paint, print, widthOf } from "./output.ts";
import { wrapped } from "./text.ts";
import { withFlags } from "./wording.ts";

/** Where the author's next step is not a person's. */
const HINTS: Partial<Record<ErrorKind, string>> = {
  busy: "Run the command again once that round has ended. `clonst list` shows its state.",
  cancelled: "Nothing is lost.",
  internal: "Please report this message to Clonst's maintainers.",
};

function hintFor(failure: ClonstError["failure"]): string {
  const byKind = typeof failure.hint === "string" ? HINTS[failure.kind] : undefined;
  return byKind ?? failureHintForPerson(failure);
}

export function messageForPerson({ kind, phrase }: ClonstError): string {
  // This kind quotes another program, whose words stay as they are.
  if (typeof phrase !== "string" || kind === "exec_failed") return withFlagNames(phrase);
  return phrase.replace(/.*/, withFlags);
}

export function printFailure(error: ClonstError, { json }: { json: boolean }): void {
  if (json) return print(jsonText(errorResult(error)));
  const style = paint(process.stderr);
  const width = widthOf(process.stderr);
  const line = (label: string, color: (text: string) => string, text: string): string =>
    color(label) + wrapped(printable(text), width, label.length).slice(label.length);
  const [first = "", ...quoted] = printable(messageForPerson(error)).split("\n");
  notify(line("error: ", style.red, first));
  // Further lines are a reviewer's words. Behind a bar, none passes for ours, or for a command to a CI runner.
  for (const text of quoted) {
    notify(wrapped(text, width - 7, 0).replace(/^/gm, `     ${style.dim("│")} `));
  }
  notify(line(" hint: ", style.dim, hintFor(error.failure)));
}
