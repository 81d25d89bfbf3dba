// Gemini CLI asks for a new login whenever it cannot check the saved one, also for want of a
// network. Only its debug log says why.

import { join } from "node:path";
import { readUserText } from "../common/user-files.ts";

const REJECTION = /Cached credentials are not valid: (.+)/;

export const debugLogPath = (turnFolder: string): string => join(turnFolder, "debug.log");

/** Null where the saved login passed, or there is none. */
export function whyLoginFailed(turnFolder: string): string | null {
  const log = readUserText(debugLogPath(turnFolder)) ?? "";
  return REJECTION.exec(log)?.[1] ?? null;
}
