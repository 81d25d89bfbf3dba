import type { ClonstError } from "../api/error.ts";
import { errorResult } from "../mcp/error-result.ts";
import { printable } from "../text/printable.ts";
import { withFlagNames } from "./hints/terms.ts";
import { failureHintForPerson } from "./hints/word.ts";
import { jsonText, notify, paint, print, widthOf } from "./output.ts";
import { wrapped } from "./text.ts";

export function printFailure(error: ClonstError, { json }: { json: boolean }): void {
  if (json) return print(jsonText(errorResult(error)));
  const style = paint(process.stderr);
  const width = widthOf(process.stderr);
  const line = (label: string, color: (text: string) => string, text: string): string =>
    color(label) + wrapped(printable(text), width, label.length).slice(label.length);
  const [first = "", ...quoted] = printable(withFlagNames(error.phrase)).split("\n");
  notify(line("error: ", style.red, first));
  // Further lines are a reviewer's words. Behind a bar, none passes for ours, or for a command to a CI runner.
  for (const text of quoted) {
    notify(wrapped(text, width - 7, 0).replace(/^/gm, `     ${style.dim("│")} `));
  }
  notify(line(" hint: ", style.dim, failureHintForPerson(error.failure)));
}
