import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { Command } from "commander";
import { invalidInput } from "../../api/error.ts";
import type { Omission } from "../../api/subject.ts";
import type { Coverage } from "../../approvals/coverage.ts";
import { counted } from "../../report/format.ts";
import { expandTilde, findHome } from "../../store/home.ts";
import { pathWithin } from "../../subject/paths.ts";
import { EXIT } from "../exit.ts";
import { formatOption, withExamples } from "../help.ts";
import { jsonText, paint, print, warn } from "../output.ts";
import { flagsOf, scopeOf, type ScopeOptions, shellWord, withScopeOptions } from "../scope.ts";
import { columnsOf, oneLine, padded } from "../text.ts";

const WIDEST_NAME = 48;

function describeCoverage({ covered, uncovered, exempt }: Coverage, reviewFlags: string[]): string {
  const style = paint(process.stdout);
  const widest = [...uncovered, ...exempt].reduce(
    (most, { file }) => Math.max(most, columnsOf(oneLine(file))),
    0,
  );
  const row = (mark: string, { file, reason }: Omission): string =>
    `${mark} ${padded(oneLine(file), Math.min(widest, WIDEST_NAME))}  ${style.dim(oneLine(reason))}`;
  const rows = [
    ...covered.map((file) => `${style.green("covered    ")} ${oneLine(file)}`),
    ...exempt.map((omission) => row(style.dim("exempt     "), omission)),
    ...uncovered.map((omission) => row(style.red("not covered"), omission)),
  ];
  if (rows.length === 0) return "There is no change to check.";
  if (uncovered.length === 0) {
    const outcome =
      covered.length > 0
        ? "Every change that needs a review is covered."
        : "No change needs a review.";
    return [...rows, "", style.green(outcome)].join("\n");
  }
  const outcome = `${uncovered.length} of ${counted(rows.length, "changed file")} ${uncovered.length === 1 ? "is" : "are"} not covered.`;
  const command = oneLine(["clonst review --continue", ...reviewFlags].join(" "));
  return [
    ...rows,
    "",
    `${style.red(outcome)} To review the change:`,
    `  ${style.cyan(command)}`,
  ].join("\n");
}

/** A mistyped path matches no change, and would pass for ever. */
async function refuseUnknown(
  paths: readonly string[],
  { covered, uncovered, exempt }: Coverage,
): Promise<void> {
  const missing = paths.filter((path) => !/[*?]/.test(path) && !existsSync(path));
  if (missing.length === 0) return;
  const { locateRepository } = await import("../../subject/git/repository.ts");
  const root = (await locateRepository(process.cwd()))?.root ?? "";
  const changed = [...covered, ...[...uncovered, ...exempt].map(({ file }) => file)].map((file) =>
    resolve(root, file),
  );
  const unknown = missing.find((path) => changed.every((file) => pathWithin(path, file) === null));
  if (unknown) {
    throw invalidInput(
      `${unknown} does not exist, and is not in the change.`,
      "Check its spelling.",
    );
  }
}

async function runCheck(
  paths: string[],
  options: ScopeOptions & { format: string },
): Promise<void> {
  const [{ checkCoverage }, { loadConfig }] = await Promise.all([
    import("../../approvals/coverage.ts"),
    import("../../settings/load.ts"),
  ]);
  const home = findHome();
  const { config, warnings } = loadConfig(home);
  const scope = scopeOf(options) ?? { scope: "uncommitted" };
  const target = { ...scope, paths: paths.map((path) => resolve(expandTilde(path))) };
  const coverage = await checkCoverage({ home, cwd: process.cwd(), target, config });
  await refuseUnknown(target.paths, coverage);
  process.exitCode = coverage.uncovered.length > 0 ? EXIT.notApproved : EXIT.success;
  if (options.format === "json") return print(jsonText({ status: "ok", ...coverage, warnings }));
  warn(warnings);
  print(describeCoverage(coverage, [...flagsOf(scope), ...paths.map(shellWord)]));
}

export function checkCommand(): Command {
  const command = new Command("check")
    .summary("Tell whether a finished review covers each changed file")
    .description(
      "Tell whether a finished review covers each changed file, exactly as it is now. It checks the uncommitted changes by default, and starts no reviewer.",
    )
    .argument("[PATH...]", "check only the changes under these paths");
  withScopeOptions(command).addOption(formatOption("text", "json")).action(runCheck);
  const examples = {
    "clonst check --staged": "before a commit",
    "clonst check --base main": "before a merge",
  };
  return withExamples(command, examples, "Exit codes: 0 covered, 1 not covered, 2 bad input.");
}
