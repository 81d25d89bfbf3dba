import { Command } from "commander";
import type { Closing } from "../../history/close.ts";
import { findHome } from "../../store/home.ts";
import { listSome } from "../../text/list.ts";
import { formatOption, notBlank, withExamples } from "../help.ts";
import { jsonText, print } from "../output.ts";

function describeClosing({ thread_id, state, open_findings, unreadable }: Closing): string {
  if (state === "done") return `Review ${thread_id} is finished, so there is nothing to close.`;
  const lines = [`Review ${thread_id} is closed.`];
  if (unreadable) {
    lines.push(
      "`clonst check` now goes on without what cannot be read of it. Nothing was deleted.",
    );
  } else if (open_findings.length > 0) {
    lines.push(
      `Closing lifts no finding. Still open: ${listSome(open_findings)}.`,
      "The next review of the same version must rule on each, unless a review has done so already.",
    );
  }
  return lines.join("\n");
}

async function runClose(id: string | undefined, { format }: { format: string }): Promise<void> {
  const { closeReview, latestUnfinished } = await import("../../history/close.ts");
  const home = findHome();
  const closing = await closeReview(home, id ?? (await latestUnfinished(home, process.cwd())));
  print(format === "json" ? jsonText({ status: "ok", ...closing }) : describeClosing(closing));
}

export function closeCommand(): Command {
  const command = new Command("close")
    .summary("Close an abandoned review")
    .description(
      "Close an abandoned review, unapproved. Its open findings still count. Closing a review that cannot be read stops it from failing `clonst check`.",
    )
    .argument("[ID]", "the review; by default this project's latest unfinished one", notBlank)
    .addOption(formatOption("text", "json"))
    .action(runClose);
  return withExamples(command, {
    "clonst close": "the review that you just gave up",
    "clonst close 9c48a46b": "one from `clonst list`",
  });
}
