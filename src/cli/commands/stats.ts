import { Command } from "commander";
import { findHome } from "../../store/home.ts";
import { counted } from "../../text/counted.ts";
import { listSome } from "../../text/list.ts";
import { type FilterOptions, withFilterOptions } from "../filters.ts";
import { formatOption, withExamples } from "../help.ts";
import { jsonText, print, warn } from "../output.ts";

async function runStats(options: FilterOptions & { format: string }): Promise<void> {
  const { chosenSummaries } = await import("../../history/stats/choose.ts");
  const { figuresOf } = await import("../../history/stats/figures.ts");
  const { statsText } = await import("../stats/show.ts");
  const home = findHome();
  const projectFolder = options.project ? process.cwd() : undefined;
  const { reviews, unreadable } = await chosenSummaries(home, {
    since: options.since,
    projectFolder,
  });
  const figures = figuresOf(reviews);
  if (options.format === "json") {
    const since = options.since?.toISOString() ?? null;
    return print(jsonText({ status: "ok", since, ...figures, unreadable }));
  }
  print(statsText(home, figures, options));
  if (unreadable.length === 0) return;
  const count = counted(unreadable.length, "review");
  warn([`These figures leave out ${count} that cannot be read: ${listSome(unreadable)}.`]);
}

export function statsCommand(): Command {
  const command = new Command("stats")
    .summary("Show what past reviews cost, and what they caught")
    .description(
      "Sum up past reviews: their rounds, time and tokens, and what became of their findings.",
    );
  withFilterOptions(command).addOption(formatOption("text", "json")).action(runStats);
  return withExamples(command, {
    "clonst stats --since 30d": "the last month, in all projects",
    "clonst stats --project --format json": "this project, for a script",
  });
}
