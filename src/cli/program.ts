import { Command } from "commander";
import { VERSION } from "../version.ts";
import { approvalsCommand } from "./commands/approvals.ts";
import { checkCommand } from "./commands/check.ts";
import { closeCommand } from "./commands/close.ts";
import { decisionsCommand } from "./commands/decisions.ts";
import { doctorCommand } from "./commands/doctor.ts";
import { listCommand } from "./commands/list.ts";
import { mcpCommand } from "./commands/mcp.ts";
import { postCommand } from "./commands/post.ts";
import { reportCommand } from "./commands/report.ts";
import { reviewCommand } from "./commands/review.ts";
import { setupCommand } from "./commands/setup.ts";
import { statsCommand } from "./commands/stats.ts";
import { topicsCommand } from "./commands/topics.ts";
import { EXIT_HELP } from "./exit.ts";
import { HELP_STYLE, withExamples } from "./help.ts";
import { hasColor } from "./output.ts";

/** In the order of the help. A command loads its work when it runs, so that help stays quick. */
const COMMANDS: (() => Command)[] = [
  reviewCommand,
  checkCommand,
  approvalsCommand,
  listCommand,
  statsCommand,
  closeCommand,
  reportCommand,
  postCommand,
  decisionsCommand,
  topicsCommand,
  setupCommand,
  doctorCommand,
  mcpCommand,
];

/** Usage errors are thrown as `CommanderError`, and not printed. */
export function buildProgram(): Command {
  const program = new Command("clonst")
    .description(
      "Have another vendor's model review a plan or a change, round after round, until both sides agree.",
    )
    .version(VERSION, "-v, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .helpCommand("help [COMMAND]", "Print a command's options and examples")
    .enablePositionalOptions()
    .exitOverride()
    .configureHelp(HELP_STYLE)
    .configureOutput({
      outputError: () => {},
      getOutHasColors: () => hasColor(process.stdout),
      getErrHasColors: () => hasColor(process.stderr),
    });
  for (const define of COMMANDS) program.addCommand(define().copyInheritedSettings(program));
  const examples = {
    "clonst doctor": "see that everything is in place",
    "clonst review": "review the uncommitted changes",
    "clonst review --continue": "the next round, after your fixes",
    "clonst check --base main": "is this branch's work approved?",
  };
  return withExamples(program, examples, EXIT_HELP);
}
