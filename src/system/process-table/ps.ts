// macOS and the other systems that have no /proc.

import type { SystemTool } from "../system-tool.ts";
import { type ProcessRow, type ProcessTable, UNKNOWN_START } from "./table.ts";

const isZombie = (state: string): boolean => state.startsWith("Z");

function startOf(run: SystemTool, pid: number): string | null {
  const line = run("/bin/ps", ["-o", "stat=,lstart=", "-p", String(pid)]) ?? "";
  const [, state, start] = /^\s*(\S+)\s+(.+)/.exec(line) ?? [];
  if (state === undefined || start === undefined) return UNKNOWN_START;
  return isZombie(state) ? null : start;
}

function list(run: SystemTool, mark: string | null): ProcessRow[] {
  const listing = run("/bin/ps", ["-axEww", "-o", "pid=,ppid=,pgid=,stat=,command="]) ?? "";
  return listing.split("\n").flatMap((line) => {
    const [, pid, parent, group, state] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+(\S+)/.exec(line) ?? [];
    if (state === undefined || isZombie(state)) return [];
    const marked = mark !== null && line.includes(mark);
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), marked }];
  });
}

export const psTable = (run: SystemTool): ProcessTable => ({
  startOf: (pid) => startOf(run, pid),
  isSameStart: (one, other) => one === other,
  reuseMs: 2000,
  list: (mark) => list(run, mark),
});
