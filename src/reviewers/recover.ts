// Turns whose Clonst was killed. Their reviewer may be unborn, alive, finished or dead.

import { toClonstError } from "../api/error.ts";
import { isAlive, mayBeAlive } from "../system/process.ts";
import { endTree, livingMembers, type Tree } from "../system/tree.ts";
import { isPast } from "./awake-clock.ts";
import { bareOutcome, endedFailure, hasOverflowed, readOutcome } from "./outcome.ts";
import type { Turn, TurnOutcome } from "./provider.ts";
import { readerFor } from "./table.ts";
import { type ProcessRecord, readProcessRecord, tryRecordProcess } from "./turn-files.ts";

function treeOf(folder: string, { pid, identity = null, mark }: ProcessRecord): Tree {
  return {
    pid: pid !== undefined && isAlive(pid, identity) ? pid : null,
    // Windows shows no environment, but a reviewer's arguments name files in its turn's folder.
    mark: process.platform === "win32" ? `${folder}\\` : (mark ?? null),
  };
}

function isRunning(folder: string, record: ProcessRecord): boolean {
  if (record.mark === undefined || record.exitCode !== undefined) return false;
  if (record.pid === undefined) return livingMembers(treeOf(folder, record)).length > 0;
  return mayBeAlive(record.pid, record.identity ?? null);
}

/** Cancels the turn in this folder, whichever Clonst started it. */
export function endTurn(folder: string): void {
  const record = readProcessRecord(folder);
  if (record.mark === undefined) return;
  const tree = treeOf(folder, record);
  if (record.ended === undefined && isRunning(folder, record)) {
    tryRecordProcess(folder, { ended: "cancelled" });
  }
  endTree(tree);
}

/** `"running"` while the reviewer lives and has time left. Otherwise ends it and reads its files. */
export async function recoverTurn(turn: Turn): Promise<TurnOutcome | "running"> {
  const record = readProcessRecord(turn.folder);
  if (record.mark === undefined) return bareOutcome(turn, endedFailure(turn, "cancelled"));
  const hasTimeLeft = !isPast(turn.deadline, record.clockOffset);
  const mayGoOn = record.ended === undefined && hasTimeLeft && !hasOverflowed(turn.folder);
  if (mayGoOn && isRunning(turn.folder, record)) return "running";
  endTurn(turn.folder);
  try {
    const provider = await readerFor(turn.reviewer);
    return readOutcome(provider, turn, readProcessRecord(turn.folder));
  } catch (error) {
    return bareOutcome(turn, toClonstError(error).failure);
  }
}
