import { type Command, CommanderError } from "commander";
import { invalidInput, toClonstError } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { EXIT, exitCodeFor } from "./exit.ts";
import { printFailure } from "./failure.ts";
import { watchOutput } from "./output.ts";
import { buildProgram } from "./program.ts";

/** Read from the bare arguments, since a usage error can come before the format is parsed. */
const asksForJson = (args: readonly string[]): boolean =>
  args.some(
    (arg, at) => arg === "--format=json" || (arg === "--format" && args[at + 1] === "json"),
  );

/** Commander writes `error: unknown option '--al'`, and then `(Did you mean --all?)`. */
function usageError({ message }: CommanderError, command: Command | undefined): Error {
  const [problem = "", ...guesses] = message.replace(/^error: /, "").split("\n");
  const sentence = problem.charAt(0).toUpperCase() + problem.slice(1).replace(/\.?$/, ".");
  const bareGuesses = guesses.map((guess) => guess.replace(/^\((.*)\)$/, "$1"));
  const help = command ? `clonst ${command.name()} --help` : "clonst --help";
  return invalidInput([sentence, ...bareGuesses].join(" "), advice(`See \`${help}\`.`));
}

/** Prints what went wrong, and gives the exit code. */
function explainFailure(thrown: unknown, program: Command, args: readonly string[]): number {
  let cause = thrown;
  if (thrown instanceof CommanderError) {
    // Commander also throws once it has printed the help or the version.
    if (thrown.exitCode === 0) return EXIT.success;
    if (thrown.code === "commander.help") return EXIT.badInput;
    const command = program.commands.find((each) => each.name() === args[0]);
    cause = usageError(thrown, command);
  }
  const error = toClonstError(cause);
  printFailure(error, { json: asksForJson(args) });
  return exitCodeFor(error.kind);
}

/** Node exits with 0 once nothing is left to wait for, even half-way. That would pass a check. */
function failUnfinished(): void {
  process.exitCode = EXIT.failed;
}

/** Runs one command and sets `process.exitCode`. */
export async function runCli(args: string[]): Promise<void> {
  watchOutput();
  const program = buildProgram();
  process.once("beforeExit", failUnfinished);
  try {
    await program.parseAsync(args.length > 0 ? args : ["--help"], { from: "user" });
  } catch (thrown) {
    process.exitCode = explainFailure(thrown, program, args);
  } finally {
    process.off("beforeExit", failUnfinished);
  }
}
