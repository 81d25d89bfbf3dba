// Gemini CLI asks for a new login whenever it cannot check the saved one, also for want of a
// network. Only its debug log says why.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE } from "../../store/home.ts";
import { readFileUpToLimit } from "../turn-files.ts";

const FAILED_CHECK =
  /(?:Cached credentials are not valid|ADC credentials verification failed):(.*)/;

const logPath = (turnFolder: string): string => join(turnFolder, "debug.log");

const failedCheckIn = (turnFolder: string): RegExpExecArray | null =>
  FAILED_CHECK.exec(readFileUpToLimit(logPath(turnFolder)));

/** Gives the log's path. A file that Gemini CLI made itself would not be private. */
export function createLoginLog(turnFolder: string): string {
  writeFileSync(logPath(turnFolder), "", { mode: PRIVATE_FILE });
  return logPath(turnFolder);
}

/** The rest of the log can quote failed requests, with a refresh token or a proxy's password. */
export function keepOnlyFailedCheck(turnFolder: string): void {
  const line = failedCheckIn(turnFolder)?.[0] ?? "";
  try {
    writeFileSync(logPath(turnFolder), line, { mode: PRIVATE_FILE });
  } catch {
    // The folder was purged or the disk is full. The turn's answer must still be read.
  }
}

/** Null where no check of a saved login failed. Empty where the log gives no reason. */
export function whyLoginCheckFailed(turnFolder: string): string | null {
  return failedCheckIn(turnFolder)?.[1]?.trim() ?? null;
}
