import { Command } from "commander";
import type { TopicsResult } from "../../feedback/results.ts";
import { counted } from "../../report/format.ts";
import { findHome } from "../../store/home.ts";
import { printable } from "../../text/printable.ts";
import { formatOption, positiveInteger, withExamples } from "../help.ts";
import { jsonText, notify, paint, print, warn, widthOf } from "../output.ts";
import { localTime, oneLine, wrapped } from "../text.ts";

interface Options {
  all?: boolean;
  limit: number;
  format: string;
}

function describeTopic({
  topic,
  description,
  count,
  recurring,
  remarks,
}: TopicsResult["topics"][number]): string {
  const style = paint(process.stdout);
  const width = widthOf(process.stdout);
  const dated = remarks.map(({ at, remark }) => {
    const date = `  ${localTime(at).slice(0, 10)}  `;
    return style.dim(date) + wrapped(printable(remark), width, date.length).slice(date.length);
  });
  return [
    `${style.bold(oneLine(topic))}  ${style.dim(counted(count, "remark"))}${recurring ? `  ${style.yellow("recurring")}` : ""}`,
    // A topic without a description of its own is described by its first remark.
    ...(remarks.some(({ remark }) => oneLine(remark) === oneLine(description))
      ? []
      : [wrapped(oneLine(description), width, 2)]),
    ...dated,
    ...(count > remarks.length
      ? [style.dim(`  and ${count - remarks.length} earlier; --all shows them`)]
      : []),
  ].join("\n");
}

async function runTopics(words: string[], { all, limit, format }: Options): Promise<void> {
  const { listTopics } = await import("../../feedback/topics.ts");
  const query = words.length > 0 ? words.join(" ") : undefined;
  const result = await listTopics(
    findHome(),
    all ? { query, limit: Infinity, remarks: Infinity } : { query, limit },
  );
  if (format === "json") return print(jsonText(result));
  warn(result.warnings ?? []);
  if (result.total > 0) print(result.topics.map(describeTopic).join("\n\n"));
  else if (query === undefined) {
    print("There is no remark yet. What you tell your assistant about reviews is kept here.");
  } else print(`No topic matches "${oneLine(query)}".`);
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
