import type { ClonstError } from "../../api/error.ts";
import { inParts } from "../../api/parts.ts";
import { errorResult } from "../../mcp/error-result.ts";
import { resultOf } from "../../mcp/result/review.ts";
import { commandsAfter, type OfferedCommand } from "../../report/commands.ts";
import { inPlainWords } from "../../report/plain-words.ts";
import { renderTerminal } from "../../report/terminal.ts";
import { warningsAfter } from "../../report/warnings.ts";
import type { Delivery } from "../../round/deliver.ts";
import type { DryRun } from "../../round/dry-run.ts";
import { EXTENTS, loadEvidence } from "../../round/evidence/load.ts";
import type { Home } from "../../store/home.ts";
import { estimateTokens } from "../../subject/parts/estimate.ts";
import { counted } from "../../text/counted.ts";
import { printable } from "../../text/printable.ts";
import { renderDocument } from "../documents.ts";
import { withFlagNames } from "../hints/terms.ts";
import { failureHintForPerson } from "../hints/word.ts";
import { shortIds } from "../ids.ts";
import { hasColor, jsonText, notify, paint, print, warn, widthOf } from "../output.ts";
import { oneLine, wrapped } from "../text.ts";
import type { ReviewOptions } from "./options.ts";

type Format = ReviewOptions["format"];

/** With `--thread`, so that it works in any folder and on any branch. */
export function showCommands(
  home: Home,
  threadId: string,
  commands: readonly OfferedCommand[],
  stream: NodeJS.WriteStream,
): void {
  if (commands.length === 0) return;
  const { cyan } = paint(stream);
  const start = `clonst review --thread ${shortIds(home)(threadId)}`;
  const lines = commands.flatMap(({ label, flags }) => [
    wrapped(`${oneLine(label)}:`, widthOf(stream), 0),
    `  ${cyan(oneLine([start, ...flags].join(" ")))}`,
  ]);
  stream.write(`\n${lines.join("\n")}\n`);
}

export async function showResult(home: Home, delivery: Delivery, format: Format): Promise<void> {
  const { review, round } = delivery;
  const result = resultOf(review, round, delivery);
  if (format === "json") return print(jsonText(result));
  const warnings = warningsAfter(round, delivery.warnings, failureHintForPerson);
  if (format === "text") {
    const width = process.stdout.isTTY ? widthOf(process.stdout) : null;
    const screen = { color: hasColor(process.stdout), width };
    const evidence = loadEvidence(home, review, EXTENTS.terminal);
    print(renderTerminal({ ...result, warnings }, review, screen, evidence));
  } else {
    print(await renderDocument(home, review, format));
    warn(warnings.map(inPlainWords));
  }
  // Stdout holds nothing but the document, where one was asked for.
  const stream = format === "text" ? process.stdout : process.stderr;
  showCommands(home, review.threadId, commandsAfter(review), stream);
  if (round.attempt.snapshot.origin?.pull) {
    const post = paint(stream).cyan(`clonst post ${shortIds(home)(review.threadId)}`);
    stream.write(`\nTo publish this review on the pull request:\n  ${post}\n`);
  }
}

export async function showEmpty(error: ClonstError, format: Format): Promise<void> {
  if (format === "json") return print(jsonText(errorResult(error)));
  if (format === "sarif") print((await import("../../report/sarif.ts")).renderEmptySarif());
  if (format === "markdown") print("There is nothing to review.");
  (format === "text" ? print : notify)(printable(withFlagNames(error.phrase)));
}

/** Stdout gets the prompts alone, so that they can be piped on. */
export function showDryRun(run: DryRun, format: Format): void {
  if (format === "json") return print(jsonText({ status: "dry_run", ...run }));
  const { dim } = paint(process.stderr);
  for (const { reviewer, part, prompt } of run.prompts) {
    notify(
      dim(
        `--- ${oneLine(inParts(reviewer, [part ?? null]))} would get these ${Buffer.byteLength(prompt)} bytes ---`,
      ),
    );
    print(printable(prompt));
  }
  const parts = new Set(run.prompts.flatMap(({ part }) => part ?? []));
  if (parts.size > 0) {
    const bytes = run.prompts.reduce((sum, { prompt }) => sum + Buffer.byteLength(prompt), 0);
    const tokens = estimateTokens(bytes, run.prompts.length);
    notify(`This round would take ${counted(parts.size, "part")} and ${tokens}.`);
  }
  warn(run.warnings);
  notify(
    dim(
      run.prompts.length > 0
        ? "Nothing was sent or stored."
        : "Nothing is new, so no reviewer would be asked.",
    ),
  );
}
