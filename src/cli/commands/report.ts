import { writeFileSync } from "node:fs";
import { extname } from "node:path";
import { Command } from "commander";
import { invalidInput, messageOf } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import type { Review } from "../../ledger/state.ts";
import { expandTilde, findHome, type Home } from "../../store/home.ts";
import type { DocumentFormat } from "../documents.ts";
import { formatOption, notBlank, withExamples } from "../help.ts";
import { notify, print, warn } from "../output.ts";
import { oneLine } from "../text.ts";

interface Options {
  format: DocumentFormat;
  output?: string;
}

const BY_EXTENSION: Record<string, DocumentFormat> = {
  ".html": "html",
  ".htm": "html",
  ".json": "json",
  ".sarif": "sarif",
};

async function latestReview(home: Home): Promise<Review> {
  const { recentReviews } = await import("../../store/recent.ts");
  const { locateRepository } = await import("../../subject/git/repository.ts");
  const { whereaboutsOf } = await import("../../approvals/repository/whereabouts.ts");
  const folder = process.cwd();
  const located = await locateRepository(folder);
  const [ofThisProject] = recentReviews(home, await whereaboutsOf(home, folder, located));
  if (ofThisProject) return ofThisProject;
  const [ofAnyProject] = recentReviews(home);
  if (ofAnyProject) return ofAnyProject;
  throw invalidInput(
    `There is no review in ${home.root} yet.`,
    advice("Run `clonst review` first."),
  );
}

function save(path: string, text: string): void {
  try {
    writeFileSync(expandTilde(path), text);
  } catch (error) {
    throw invalidInput(
      `The report could not be written: ${messageOf(error)}`,
      advice("Give --output a file in a folder that exists and is writable."),
    );
  }
  notify(`Wrote ${oneLine(path)}`);
}

async function runReport(
  id: string | undefined,
  { format, output = "-" }: Options,
  command: Command,
): Promise<void> {
  const { findReview } = await import("../../history/find.ts");
  const { renderDocument } = await import("../documents.ts");
  const { loadConfig } = await import("../../settings/load.ts");
  const home = findHome();
  const { faults, warnings } = loadConfig(home);
  if (faults.length > 0) warn(warnings);
  const review = id === undefined ? await latestReview(home) : findReview(home, id);
  const isFormatGiven = command.getOptionValueSource("format") !== "default";
  const implied = BY_EXTENSION[extname(output).toLowerCase()] ?? format;
  const text = await renderDocument(home, review, isFormatGiven ? format : implied);
  if (review.running || review.failure) warn(["The review's latest submission has no answer."]);
  if (output === "-") print(text);
  else save(output, text);
}

export function reportCommand(): Command {
  const command = new Command("report")
    .summary("Print a past review as Markdown, HTML, JSON, SARIF or a comment")
    .description("Print a past review. It starts no reviewer.")
    .argument(
      "[ID]",
      "a review's id, the start of it, or a report's id; by default this project's latest, else the latest of all",
    )
    .addOption(formatOption("markdown", "html", "json", "sarif", "comment"))
    .option(
      "-o, --output <FILE>",
      "write to this file; without --format, its extension chooses one",
      notBlank,
    )
    .action(runReport);
  return withExamples(command, {
    "clonst report": "the latest review, as Markdown",
    "clonst report 3f2a9c1e --output review.html": "one page that needs no network",
    "clonst report --format comment": "to paste into a forge or a chat",
  });
}
