// A plain program has no closing event, and a Clonst that was killed sees no exit status.
// So the program gets a small parent, which records that status.

import { join } from "node:path";
import { commandLine } from "../../system/command-line.ts";
import { parseJson } from "../../text/json.ts";
import { numberAt, textAt } from "../common/json.ts";
import type { Launch } from "../provider.ts";
import { readFileUpToLimit } from "../turn-files.ts";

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
export interface Exit {
  status: number | null;
  problem: string | null;
}

export function recordedExit(folder: string): Exit {
  const recorded = parseJson(readFileUpToLimit(exitFile(folder)));
  return { status: numberAt(recorded, "status"), problem: textAt(recorded, "problem") };
}
