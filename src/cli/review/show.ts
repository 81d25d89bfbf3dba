import type { ClonstError } from "../../api/error.ts";
import type { ReviewResult } from "../../api/result-schema.ts";
import type { Review } from "../../ledger/state.ts";
import { errorResult } from "../../mcp/error-result.ts";
import { renderTerminal } from "../../report/terminal.ts";
import type { DryRun } from "../../round/dry-run.ts";
import type { Home } from "../../store/home.ts";
import { printable } from "../../text/printable.ts";
import { renderDocument } from "../documents.ts";
import { messageForPerson } from "../failure.ts";
import { shortIds } from "../ids.ts";
import { hasColor, jsonText, notify, paint, print, warn, widthOf } from "../output.ts";
import { oneLine, wrapped } from "../text.ts";
import { forTerminal } from "../wording.ts";
import { choicesAfter } from "./go-on.ts";
import type { ReviewOptions } from "./options.ts";

type Format = ReviewOptions["format"];

/** With `--thread`, so that it works in any folder and on any branch. */
export function showChoices(home: Home, review: Review, stream: NodeJS.WriteStream): void {
  const style = paint(stream);
  const start = `clonst review --thread ${shortIds(home)(review.threadId)}`;
  const pasted = review.settings.content !== null && review.settings.target === null;
  const lines = choicesAfter(review).flatMap(({ label, flags, revises }) => {
    const command = oneLine(
      [start, ...flags, ...(pasted && revises ? ["- < REVISED_FILE"] : [])].join(" "),
    );
    return [wrapped(`${oneLine(label)}:`, widthOf(stream), 0), `  ${style.cyan(command)}`];
  });
  if (lines.length > 0) stream.write(`\n${lines.join("\n")}\n`);
}

export async function showResult(
  home: Home,
  review: Review,
  result: ReviewResult,
  format: Format,
): Promise<void> {
  if (format === "json") return print(jsonText(result));
  const warnings = (result.warnings ?? []).map(forTerminal);
  if (format === "text") {
    const width = process.stdout.isTTY ? widthOf(process.stdout) : null;
    print(
      renderTerminal({ ...result, warnings }, review, { color: hasColor(process.stdout), width }),
    );
    return showChoices(home, review, process.stdout);
  }
  print(await renderDocument(home, review, format));
  warn(warnings);
  showChoices(home, review, process.stderr);
}

export async function showEmpty(error: ClonstError, format: Format): Promise<void> {
  if (format === "json") return print(jsonText(errorResult(error)));
  if (format === "sarif") print((await import("../../report/sarif.ts")).renderEmptySarif());
  if (format === "markdown") print("There is nothing to review.");
  (format === "text" ? print : notify)(printable(messageForPerson(error)));
}

/** Stdout gets the prompts alone, so that they can be piped on. */
export function showDryRun(run: DryRun, format: Format): void {
  if (format === "json") return print(jsonText({ status: "dry_run", ...run }));
  const { dim } = paint(process.stderr);
  for (const { reviewer, prompt } of run.prompts) {
    notify(dim(`--- ${oneLine(reviewer)} would get these ${Buffer.byteLength(prompt)} bytes ---`));
    print(printable(prompt));
  }
  warn(run.warnings.map(forTerminal));
  notify(
    dim(
      run.prompts.length > 0
        ? "Nothing was sent or stored."
        : "Nothing is new, so no reviewer would be asked.",
    ),
  );
}
