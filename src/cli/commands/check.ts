import { Command } from "commander";
import type { CheckOptions } from "../check/run-check.ts";
import { formatOption, withExamples } from "../help.ts";
import { withScopeOptions } from "../scope.ts";

const EXAMPLES = {
  "clonst check --staged": "before a commit",
  "clonst check --base main": "before a merge",
  "clonst check --base main --trust-notes": "in CI, with approvals from git notes",
};

export function checkCommand(): Command {
  const command = new Command("check")
    .summary("Tell whether a finished review covers each changed file")
    .description(
      "Tell whether a finished review covers each changed file, exactly as it is now. It checks the uncommitted changes by default, and starts no reviewer.",
    )
    .argument("[PATH...]", "check only the changes under these paths");
  withScopeOptions(command)
    .option("--strict", "also fail on secret, excluded, lock, minified and binary files")
    .option(
      "--trust-notes",
      "also accept the approvals that `clonst approvals save` put in git notes",
    )
    .addOption(formatOption("text", "json"))
    .action(async (paths: string[], options: CheckOptions) => {
      const { runCheck } = await import("../check/run-check.ts");
      process.exitCode = await runCheck(paths, options);
    });
  return withExamples(command, EXAMPLES, "Exit codes: 0 covered, 1 not covered, 2 bad input.");
}
