import { Command } from "commander";
import type { SaveOptions } from "../approvals/save.ts";
import { formatOption, withExamples } from "../help.ts";
import { withScopeOptions } from "../scope.ts";

const EXAMPLES = {
  "clonst approvals save": "this branch's approvals, before you push",
  "clonst approvals save --base next": "for a branch that will be merged into next",
};

export function approvalsCommand(): Command {
  const command = new Command("approvals")
    .summary("Save approvals in git notes, for other clones and for CI")
    .description(
      "Write this branch's approvals into git notes under refs/notes/clonst, and print the command that pushes them. `clonst check --trust-notes` accepts them in any clone.",
    );
  command.addArgument(command.createArgument("<ACTION>", "what to do").choices(["save"]));
  withScopeOptions(command)
    .argument("[PATH...]", "save only the approvals under these paths")
    .addOption(formatOption("text", "json"))
    .action(async (_action: "save", paths: string[], options: SaveOptions) => {
      const { runSave } = await import("../approvals/save.ts");
      process.exitCode = await runSave(paths, options);
    });
  return withExamples(
    command,
    EXAMPLES,
    "Exit codes: 0 saved, 1 nothing is approved, 2 bad input.",
  );
}
