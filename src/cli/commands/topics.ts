import { Command } from "commander";
import type { TopicsResult } from "../../feedback/results.ts";
import { findHome } from "../../store/home.ts";
import { counted } from "../../text/counted.ts";
import { printable } from "../../text/printable.ts";
import { formatOption, positiveInteger, withExamples } from "../help.ts";
import { jsonText, notify, paint, print, warn, widthOf } from "../output.ts";
import { localTime, oneLine, wrapped } from "../text.ts";

interface Options {
  all?: boolean;
  limit: number;
  format: string;
}

type ListedTopic = TopicsResult["topics"][number];

function remarkText({ at, remark }: ListedTopic["remarks"][number]): string {
  const date = `  ${localTime(at).slice(0, 10)}  `;
  const indented = wrapped(printable(remark), widthOf(process.stdout), date.length);
  // The date takes the place of the first line's indent.
  return paint(process.stdout).dim(date) + indented.slice(date.length);
}

function topicText({ topic, description, count, recurring, remarks }: ListedTopic): string {
  const style = paint(process.stdout);
  const heading = [style.bold(oneLine(topic)), style.dim(counted(count, "remark"))];
  if (recurring) heading.push(style.yellow("recurring"));
  const lines = [heading.join("  ")];

  // A topic without a description of its own is described by its first remark.
  const repeatsRemark = remarks.some(({ remark }) => oneLine(remark) === oneLine(description));
  if (!repeatsRemark) lines.push(wrapped(oneLine(description), widthOf(process.stdout), 2));
  lines.push(...remarks.map(remarkText));
  const earlier = count - remarks.length;
  if (earlier > 0) lines.push(style.dim(`  and ${earlier} earlier; --all shows them`));
  return lines.join("\n");
}

function listingText({ topics, total }: TopicsResult, query: string | undefined): string {
  if (total > 0) return topics.map(topicText).join("\n\n");
  if (query !== undefined) return `No topic matches "${oneLine(query)}".`;
  return "There is no remark yet. What you tell your assistant about reviews is kept here.";
}

async function runTopics(words: string[], { all, limit, format }: Options): Promise<void> {
  const { listTopics } = await import("../../feedback/topics.ts");
  const query = words.length > 0 ? words.join(" ") : undefined;
  const amounts = all ? { limit: Infinity, remarks: Infinity } : { limit };
  const result = await listTopics(findHome(), { query, ...amounts });
  if (format === "json") return print(jsonText(result));
  warn(result.warnings ?? []);
  print(listingText(result, query));
  const hidden = result.total - result.topics.length;
  if (hidden > 0) {
    notify(paint(process.stderr).dim(`\n${counted(hidden, "more topic")}; --all shows them.`));
  }
}

export function topicsCommand(): Command {
  const command = new Command("topics")
    .summary("Show your remarks about Clonst, by topic")
    .description(
      "Show what you have said about how reviews work, most frequent topic first. Remarks change no review.",
    )
    .argument("[WORD...]", "search for these; case, accents and small typos are forgiven")
    .option("-n, --limit <N>", "how many topics", positiveInteger, 20)
    .option("--all", "every topic, with every remark")
    .addOption(formatOption("text", "json"))
    .action(runTopics);
  return withExamples(command, {
    "clonst topics": "the latest remarks of each topic",
    "clonst topics picky --all": "all that was said on one matter",
  });
}
