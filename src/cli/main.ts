import { CommanderError } from "commander";
import { invalidInput, toClonstError } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { EXIT, exitCodeFor } from "./exit.ts";
import { printFailure } from "./failure.ts";
import { watchOutput } from "./output.ts";
import { buildProgram } from "./program.ts";

/** Read from the arguments themselves, since a usage error can come before the format is parsed. */
const asksForJson = (args: readonly string[]): boolean =>
  args.some(
    (arg, at) => arg === "--format=json" || (arg === "--format" && args[at + 1] === "json"),
  );

function usageError({ message }: CommanderError, command: string | undefined): Error {
  const [problem = "", ...guesses] = message.replace(/^error: /, "").split("\n");
  const sentence = problem.charAt(0).toUpperCase() + problem.slice(1).replace(/\.?$/, ".");
  return invalidInput(
    [sentence, ...guesses.map((guess) => guess.replace(/^\((.*)\)$/, "$1"))].join(" "),
    advice(`See \`clonst ${command ? `${command} ` : ""}--help\`.`),
  );
}

/** Runs one command and sets `process.exitCode`. */
export async function runCli(args: string[]): Promise<void> {
  watchOutput();
  const program = buildProgram();
  try {
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
  } catch (thrown) {
    const isUsage = thrown instanceof CommanderError;
    if (isUsage && (thrown.exitCode === 0 || thrown.code === "commander.help")) {
      process.exitCode = thrown.exitCode === 0 ? EXIT.success : EXIT.badInput;
      return;
    }
    const command = program.commands.find((each) => each.name() === args[0]);
    const error = toClonstError(isUsage ? usageError(thrown, command?.name()) : thrown);
    printFailure(error, { json: asksForJson(args) });
    process.exitCode = exitCodeFor(error.kind);
  }
}
