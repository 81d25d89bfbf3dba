import type { ChildProcess } from "node:child_process";
import { randomUUID } from "node:crypto";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { ClonstError, messageOf } from "../api/error.ts";
import { userMust } from "../api/hints.ts";
import { PRIVATE_FILE } from "../store/home.ts";
import { processIdentity } from "../system/process.ts";
import { startProgram } from "../system/program.ts";
import type { Launch, Turn } from "./provider.ts";
import { recordProcess, tryRecordProcess, turnFiles } from "./turn-files.ts";

export const couldNotStart = (program: string, cause: unknown): ClonstError =>
  new ClonstError("exec_failed", `${program} could not be started: ${messageOf(cause)}`, {
    hint: userMust("run `clonst doctor`, and install that program again if it is damaged"),
    cause,
  });

const notOnPath = (program: string): ClonstError =>
  new ClonstError("cli_not_found", `The program ${program} was not found on PATH.`, {
    hint: userMust(`install ${program}, or put its folder on the PATH that Clonst starts with`),
  });

function spawnOnFiles(launch: Launch, mark: string, stdio: number[]): ChildProcess | null {
  const env = { ...launch.env, CLONST_CHILD: "1", CLONST_TURN: mark };
  try {
    return startProgram(launch.program, launch.args, { cwd: launch.cwd, env, stdio });
  } catch (error) {
    throw couldNotStart(launch.program, error);
  }
}

/** With files in place of pipes, the reviewer's answer reaches the disk even if Clonst is killed. */
export function startReviewer(turn: Turn, launch: Launch): { child: ChildProcess; mark: string } {
  const files = turnFiles(turn.folder);
  const mark = randomUUID();
  writeFileSync(files.prompt, (launch.promptPrefix ?? "") + turn.prompt, { mode: PRIVATE_FILE });
  recordProcess(turn.folder, { mark });
  const stdio: number[] = [];
  try {
    stdio.push(openSync(files.prompt, "r"));
    for (const path of [files.stdout, files.stderr]) stdio.push(openSync(path, "w", PRIVATE_FILE));
    const child = spawnOnFiles(launch, mark, stdio);
    if (child === null) throw notOnPath(launch.program);
    const { pid } = child;
    if (pid !== undefined) tryRecordProcess(turn.folder, { pid, identity: processIdentity(pid) });
    return { child, mark };
  } finally {
    for (const descriptor of stdio) closeSync(descriptor);
  }
}
