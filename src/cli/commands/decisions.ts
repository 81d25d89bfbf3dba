import { Argument, Command } from "commander";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { formatOption, withExamples } from "../help.ts";

async function runDecisions(
  action: string | undefined,
  id: string | undefined,
  { format }: { format: string },
): Promise<void> {
  if (action === undefined || action === "list") {
    const { showDecisions } = await import("../decisions/list.ts");
    return showDecisions(format);
  }
  if (id === undefined) {
    throw invalidInput(
      `There is no decision named to ${action}.`,
      advice(`Give its id, as in \`clonst decisions ${action} D1\`.`),
    );
  }
  if (action === "forget") {
    const { forgetDecision } = await import("../decisions/forget.ts");
    return forgetDecision(id, format);
  }
  const { shareDecision } = await import("../decisions/share.ts");
  return shareDecision(id, format);
}

export function decisionsCommand(): Command {
  const command = new Command("decisions")
    .summary("List, forget or share standing decisions")
    .description(
      "List this repository's standing decisions, forget one, or share one with the team in .clonst.json. `clonst review --remember` makes them.",
    )
    .addArgument(new Argument("[ACTION]", "what to do").choices(["list", "forget", "share"]))
    .argument("[ID]", "the decision to forget or to share, such as D1")
    .addOption(formatOption("text", "json"))
    .action(runDecisions);
  return withExamples(command, {
    "clonst decisions": "what later reviews here are told",
    "clonst decisions forget D1": "let that point block again",
    "clonst decisions share D1": "write it into .clonst.json, for you to commit",
  });
}
