import { existsSync } from "node:fs";
import { createInterface } from "node:readline/promises";
import { Command } from "commander";
import type { Config } from "../src/settings/schema.ts";
import { nearest } from "../src/text/nearest.ts";
import { MAX_ROUNDS } from "./author.ts";
import { type Case, loadCases } from "./case.ts";
import { PROGRAM } from "./server.ts";

export interface Options {
  reviewers: string[];
  cases: Case[];
  json: boolean;
}

const collect = (value: string, earlier: string[] = []): string[] => [
  ...new Set([...earlier, value]),
];

const mostRounds = ({ kind }: Case): number =>
  kind === "clean" || kind === "minor" ? 1 : MAX_ROUNDS;

/** Returns only where the arguments are sound and the user has agreed to spend quota. Exits with 2 otherwise. */
export async function agreeOnOptions(config: Config): Promise<Options> {
  const command = new Command("npm run eval --")
    .description(
      "Scores a reviewer or a panel on small labelled cases. Spends the reviewers' quota.",
    )
    .option(
      "--reviewer <name>",
      "who reviews; repeat for a panel (default: `reviewers` in config.json)",
      collect,
    )
    .option(
      "--case <name>",
      "a case, or a kind: defect, injection, minor, clean, question; can be repeated",
      collect,
    )
    .option("--yes", "spend quota without asking")
    .option("--json", "print the score and every case as JSON")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
    .parse();
  const {
    reviewer: reviewers = config.reviewers,
    case: wanted,
    yes,
    json = false,
  } = command.opts();

  const all = loadCases();
  const known = all.flatMap(({ name, kind }) => [name, kind]);
  for (const name of wanted ?? []) {
    if (!known.includes(name)) {
      command.error(`There is no case "${name}". Did you mean "${nearest(name, known)}"?`);
    }
  }
  const cases = all.filter(
    ({ name, kind }) => !wanted || wanted.includes(name) || wanted.includes(kind),
  );
  if (!existsSync(PROGRAM)) command.error("Clonst is not built. Run `npm run build` first.");

  const most = cases.reduce((total, sample) => total + mostRounds(sample), 0);
  const cost = `This spends the quota of ${reviewers.join(", ")}: ${cases.length} case(s), at most ${most} rounds.`;
  if (!yes && !process.stdin.isTTY) {
    command.error(`${cost} There is no terminal to ask in; pass --yes to agree.`);
  }
  if (!yes && !(await confirm(`${cost} Go on? [y/N] `))) command.error("Nothing was spent.");
  return { reviewers, cases, json };
}

async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject, and mean no.
  const answer = await terminal.question(question).catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
