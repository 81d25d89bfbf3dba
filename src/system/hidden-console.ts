// On Windows a detached program has no console, so each console program that it starts opens a
// visible window (nodejs/node#21825). This relay is detached in the program's place. The program
// then gets a hidden console, which all of its descendants share.

import type { CommandLine } from "./command-line.ts";

const RELAY_SCRIPT = `
const [quoting, file, ...args] = process.argv.slice(1);
const windowsVerbatimArguments = quoting === "verbatim";
require("node:child_process")
  .spawn(file, args, { stdio: "inherit", windowsHide: true, windowsVerbatimArguments })
  .on("error", (error) => {
    console.error(error.message);
    process.exit(1);
  })
  .on("exit", (status) => process.exit(status ?? 1));
`;

/** The program keeps its input, output, environment, folder and exit status. */
export function withHiddenConsole({ file, args, verbatim }: CommandLine): CommandLine {
  const relay = ["--input-type=commonjs", "--eval", RELAY_SCRIPT];
  return {
    file: process.execPath,
    args: [...relay, "--", verbatim ? "verbatim" : "quoted", file, ...args],
    verbatim: false,
  };
}
