import { Command, Option } from "commander";
import { withExamples } from "../help.ts";
import type { SetupOptions } from "../setup/run-setup.ts";

export function setupCommand(): Command {
  const command = new Command("setup")
    .summary("Register Clonst with Claude Code")
    .description(
      "Register Clonst with Claude Code for all your projects, then check every prerequisite. Safe to repeat: the plain server and the plugin replace each other.",
    )
    .option("--plugin", "install the plugin: the server, /clonst:review and the reminder hooks")
    .option("--allow", "let Claude Code call Clonst's tools without a prompt")
    .addOption(new Option("--remove", "undo the setup; past reviews stay").conflicts("allow"))
    .action(async (options: SetupOptions) => {
      const { runSetup } = await import("../setup/run-setup.ts");
      await runSetup(options);
    });
  return withExamples(command, {
    "clonst setup": "the server alone",
    "clonst setup --plugin --allow": "everything, with no question asked",
    "clonst setup --remove": "take it all out of Claude Code",
  });
}
