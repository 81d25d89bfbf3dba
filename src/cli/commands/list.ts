import { Command } from "commander";
import type { ListedReview } from "../../api/status-schema.ts";
import { findHome, type Home } from "../../store/home.ts";
import { formatOption, positiveInteger, withExamples } from "../help.ts";
import { jsonText, notify, type Paint, paint, print, warn, widthOf } from "../output.ts";
import { type Cell, table } from "../table.ts";
import { localTime, oneLine, withTilde } from "../text.ts";

const STATES: Record<ListedReview["state"], [string, keyof Paint]> = {
  done: ["done", "green"],
  continue: ["open", "yellow"],
  checkpoint: ["checkpoint", "yellow"],
  ask_user: ["question", "yellow"],
  arbitrate: ["you decide", "yellow"],
  running: ["running", "cyan"],
  interrupted: ["interrupted", "red"],
  failed: ["failed", "red"],
  closed: ["closed", "dim"],
};

/** A terminal is short of columns: it gets the time for today, and the date for any other day. */
function updated(iso: string): string {
  const full = localTime(iso);
  if (!process.stdout.isTTY) return full;
  const [date = "", time = ""] = full.split(" ");
  return localTime(new Date().toISOString()).startsWith(date) ? time : date;
}

function rowOf(review: ListedReview, shortId: string, style: Paint): Cell[] {
  const [state, color] = STATES[review.state];
  const branch = review.branch === null ? "" : ` (${review.branch})`;
  return [
    { text: shortId, paint: style.cyan },
    { text: updated(review.updated_at) },
    { text: state, paint: style[color] },
    { text: String(review.round) },
    { text: String(review.open_findings) },
    { text: oneLine(withTilde(review.root) + branch), yields: "start" },
    { text: oneLine(review.goal ?? ""), yields: "end" },
  ];
}

/** Such a review has no row, but it can fail `clonst check`. */
async function unreadableWarnings(home: Home): Promise<string[]> {
  const { openIndex } = await import("../../approvals/index/open.ts");
  const { isDismissed } = await import("../../store/dismissed.ts");
  const { unreadable } = await openIndex(home);
  return unreadable
    .filter(({ threadId }) => !isDismissed(home, threadId))
    .map(
      ({ threadId, problem }) =>
        `A review cannot be read. ${problem} To go on without it: clonst close ${threadId}`,
    );
}

async function runList({ limit, format }: { limit: number; format: string }): Promise<void> {
  const { listReviews } = await import("../../history/list.ts");
  const { shortIds } = await import("../ids.ts");
  const { loadConfig } = await import("../../settings/load.ts");
  const home = findHome();
  const resolved = loadConfig(home);
  if (resolved.faults.length > 0) warn(resolved.warnings);
  const found = await listReviews(home, { limit: limit + 1, resolved });
  const reviews = found.slice(0, limit);
  if (format === "json") return print(jsonText({ status: "ok", reviews }));
  const unreadable = await unreadableWarnings(home);
  warn(unreadable);
  if (reviews.length === 0 && unreadable.length > 0) return;
  if (reviews.length === 0) return print("There is no review yet. `clonst review` starts one.");
  const style = paint(process.stdout);
  const shorten = shortIds(home);
  const rows = reviews.map((review) => rowOf(review, shorten(review.thread_id), style));
  const head = ["ID", "UPDATED", "STATE", "ROUND", "OPEN", "WHERE", "GOAL"].map((text) => ({
    text,
    paint: style.dim,
  }));
  print(table([head, ...rows], widthOf(process.stdout)));
  if (found.length > limit) {
    notify(paint(process.stderr).dim(`There are older ones: --limit ${limit * 5} shows more.`));
  }
}

export function listCommand(): Command {
  const command = new Command("list")
    .summary("List past reviews")
    .description("List the reviews of all projects, newest first.")
    .option("-n, --limit <N>", "how many", positiveInteger, 20)
    .addOption(formatOption("text", "json"))
    .action(runList);
  return withExamples(command, {
    "clonst list -n 5": "the last five",
    "clonst list --format json": "for a script",
  });
}
