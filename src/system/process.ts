// A pid alone names no process for long, because the system hands it out again. Its start time does.

import { processTable } from "./process-table.ts";
import { type ProcessTable, UNKNOWN_START } from "./process-table/table.ts";

type Liveness = "alive" | "dead" | "unknown";

let ownIdentity: string | null = null;

/** The latest answer about each process that someone waits for. */
const answers = new Map<string, { liveness: Liveness; expiresAt: number }>();

function isPidInUse(pid: number): boolean {
  if (!Number.isInteger(pid) || pid <= 0) return false;
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    const isFree = error instanceof Error && "code" in error && error.code === "ESRCH";
    return !isFree;
  }
}

function askIdentity(pid: number, table: ProcessTable): string | null {
  const start = table.startOf(pid);
  // The process may have ended while the system was asked.
  if (start === null || !isPidInUse(pid)) return null;
  return start.replaceAll(/[^a-z0-9]/gi, "");
}

/** Letters and digits that tell this process from a later one with its pid. Null where it is dead. */
export function processIdentity(pid: number, table = processTable()): string | null {
  if (pid !== process.pid) return isPidInUse(pid) ? askIdentity(pid, table) : null;
  ownIdentity ??= askIdentity(pid, table);
  return ownIdentity;
}

function livenessOf(pid: number, identity: string, table: ProcessTable): Liveness {
  const current = processIdentity(pid, table);
  if (current === null) return "dead";
  if (current === UNKNOWN_START || identity === UNKNOWN_START) return "unknown";
  return table.isSameStart(current, identity) ? "alive" : "dead";
}

/** True only where the system confirms it now. Ask this before you end a process. */
export function isAlive(pid: number, identity: string | null, table = processTable()): boolean {
  return identity !== null && livenessOf(pid, identity, table) === "alive";
}

/** False only where the process is known to be dead. Cheap enough to ask in a loop. */
export function mayBeAlive(pid: number, identity: string | null, table = processTable()): boolean {
  if (identity === null) return false;
  const key = `${pid} ${identity}`;
  if (!isPidInUse(pid)) {
    answers.delete(key);
    return false;
  }
  let answer = answers.get(key);
  if (answer === undefined || Date.now() >= answer.expiresAt) {
    const liveness = livenessOf(pid, identity, table);
    answer = { liveness, expiresAt: Date.now() + table.reuseMs };
    answers.set(key, answer);
  }
  return answer.liveness !== "dead";
}
