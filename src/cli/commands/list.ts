import { Command, InvalidArgumentError } from "commander";
import type { ListedReview } from "../../api/status-schema.ts";
import { findHome, type Home } from "../../store/home.ts";
import { type FilterOptions, withFilterOptions } from "../filters.ts";
import { formatOption, positiveInteger, withExamples } from "../help.ts";
import { jsonText, notify, type Paint, paint, print, warn, widthOf } from "../output.ts";
import { type Cell, table } from "../table.ts";
import { localTime, oneLine, withTilde } from "../text.ts";

type State = ListedReview["state"];

interface Options extends FilterOptions {
  limit: number;
  format: string;
  state?: State[];
}

const STATES: Record<State, [string, keyof Paint]> = {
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

/** By the word that the table shows, or by the one in JSON. */
function stateNamed(typed: string): State {
  const name = typed.trim().toLowerCase().replace("-", " ");
  const all = Object.keys(STATES) as State[];
  const state = all.find((each) => each === name || STATES[each][0] === name);
  if (state) return state;
  const names = all.map((each) => STATES[each][0].replace(" ", "-"));
  throw new InvalidArgumentError(`Give one or more of: ${names.join(", ")}.`);
}

const collectStates = (typed: string, earlier: State[] = []): State[] => [
  ...earlier,
  ...typed.split(",").map(stateNamed),
];

/** Fresh input and output, which are what a review costs. A `+` says that more went unreported. */
function tokensOf({ total_usage: usage }: ListedReview): string {
  if (!usage) return "-";
  const count = usage.fresh_input_tokens + usage.output_tokens;
  const text = count < 1000 ? String(count) : `${Math.round(count / 1000)}k`;
  return usage.partial ? `${text}+` : text;
}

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
    { text: tokensOf(review) },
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

async function runList({ limit, format, since, project, state }: Options): Promise<void> {
  const { listReviews } = await import("../../history/list.ts");
  const { shortIds } = await import("../ids.ts");
  const { loadConfig } = await import("../../settings/load.ts");
  const home = findHome();
  const resolved = loadConfig(home);
  if (resolved.faults.length > 0) warn(resolved.warnings);
  const filters = { since, projectFolder: project ? process.cwd() : undefined, states: state };
  const found = await listReviews(home, { limit: limit + 1, resolved, ...filters });
  const reviews = found.slice(0, limit);
  if (format === "json") return print(jsonText({ status: "ok", reviews }));
  const unreadable = await unreadableWarnings(home);
  warn(unreadable);
  if (reviews.length === 0 && unreadable.length > 0) return;
  const isFiltered = Object.values(filters).some((filter) => filter !== undefined);
  if (reviews.length === 0 && isFiltered) return print("There is no review that matches.");
  if (reviews.length === 0) return print("There is no review yet. `clonst review` starts one.");
  const style = paint(process.stdout);
  const shorten = shortIds(home);
  const rows = reviews.map((review) => rowOf(review, shorten(review.thread_id), style));
  const head = ["ID", "UPDATED", "STATE", "ROUND", "OPEN", "TOKENS", "WHERE", "GOAL"].map(
    (text) => ({
      text,
      paint: style.dim,
    }),
  );
  print(table([head, ...rows], widthOf(process.stdout)));
  if (found.length > limit) {
    notify(paint(process.stderr).dim(`There are older ones: --limit ${limit * 5} shows more.`));
  }
}

export function listCommand(): Command {
  const command = new Command("list")
    .summary("List past reviews")
    .description("List the reviews of all projects, newest first.");
  withFilterOptions(command)
    .option("--state <STATE>", "only these, such as open,question,you-decide", collectStates)
    .option("-n, --limit <N>", "how many", positiveInteger, 20)
    .addOption(formatOption("text", "json"))
    .action(runList);
  return withExamples(command, {
    "clonst list -n 5": "the last five",
    "clonst list --project --since 7d --state open": "what is left to do here",
    "clonst list --format json": "for a script",
  });
}
