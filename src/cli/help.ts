import { type Command, type HelpConfiguration, InvalidArgumentError, Option } from "commander";
import { paint } from "./output.ts";

const style = paint(process.stdout);

export const HELP_STYLE: HelpConfiguration = {
  styleTitle: style.bold,
  styleOptionText: style.cyan,
  styleSubcommandText: style.cyan,
  subcommandTerm: (command) => command.name(),
};

/** `examples` maps a command line to what it does. */
export function withExamples(
  command: Command,
  examples: Record<string, string>,
  closing?: string,
): Command {
  const lines = ["", style.bold("Examples:")];
  for (const [commandLine, effect] of Object.entries(examples)) {
    lines.push(style.dim(`  # ${effect}`), `  ${commandLine}`);
  }
  if (closing) lines.push("", closing);
  return command.addHelpText("after", lines.join("\n"));
}

/** The first format is the default. */
export const formatOption = (...formats: string[]): Option =>
  new Option("--format <FORMAT>", "what to print").choices(formats).default(formats[0]);

export function positiveInteger(typed: string): number {
  const number = Number(typed);
  if (/^\s*\d+\s*$/.test(typed) && number >= 1 && Number.isSafeInteger(number)) return number;
  throw new InvalidArgumentError("Give a whole number, 1 or more.");
}

/** An unset variable in a script must not quietly choose something else. */
export function notBlank(typed: string): string {
  if (typed.trim()) return typed;
  throw new InvalidArgumentError("It is empty.");
}
