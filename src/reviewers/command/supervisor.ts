// A plain program has no closing event, and a Clonst that was killed sees no exit status. This parent records it.
import { join } from "node:path";
import { commandLine } from "../../system/command-line.ts";
import { countOf, textOf } from "../common/events.ts";
import { readUserSettings } from "../common/user-files.ts";
import type { Launch } from "../provider.ts";

const SCRIPT = `
const { file, args, verbatim } = JSON.parse(process.argv[2]);
const finish = (status, problem) => {
  require("node:fs").writeFileSync(process.argv[1], JSON.stringify({ status, problem }), { mode: 0o600 });
  process.exit(status ?? 1);
};
require("node:child_process")
  .spawn(file, args, { stdio: "inherit", windowsHide: true, windowsVerbatimArguments: verbatim })
  .on("error", (error) => finish(null, "could not start: " + error.message))
  .on("exit", (status, signal) => finish(status, signal && "was ended by " + signal));
`;

const exitFile = (folder: string): string => join(folder, "exit.json");

export const supervised = (
  file: string,
  args: readonly string[],
  folder: string,
): Pick<Launch, "program" | "args"> => ({
  program: process.execPath,
  args: [
    "--input-type=commonjs",
    "--eval",
    SCRIPT,
    "--",
    exitFile(folder),
    JSON.stringify(commandLine(file, args)),
  ],
});

/** Both are null where the program never reached its end. */
export function recordedExit(folder: string): { status: number | null; problem: string | null } {
  const { status, problem } = readUserSettings(exitFile(folder));
  return { status: countOf(status), problem: textOf(problem) };
}
