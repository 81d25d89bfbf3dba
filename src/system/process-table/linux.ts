import { readdirSync, readFileSync } from "node:fs";
import { type ProcessRow, type ProcessTable, UNKNOWN_START } from "./table.ts";

interface Stat {
  isZombie: boolean;
  parent: number;
  group: number;
  ticksSinceBoot: string;
}

function readProc(path: string): string | null {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return null;
  }
}

function readStat(pid: number): Stat | null {
  const text = readProc(`${pid}/stat`);
  if (!text) return null;
  // The fields follow the program's name, which may itself hold spaces and parentheses.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ");
  const [state, parent, group] = fields;
  return {
    isZombie: state === "Z" || state === "X",
    parent: Number(parent),
    group: Number(group),
    ticksSinceBoot: fields[19] ?? "",
  };
}

function startOf(pid: number): string | null {
  const stat = readStat(pid);
  if (stat?.isZombie) return null;
  const bootId = readProc("sys/kernel/random/boot_id");
  if (stat === null || bootId === null) return UNKNOWN_START;
  return bootId.slice(0, 8) + stat.ticksSinceBoot;
}

function list(mark: string | null): ProcessRow[] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.map(Number).flatMap((pid) => {
    const stat = readStat(pid);
    if (stat === null || stat.isZombie) return [];
    const marked = mark !== null && (readProc(`${pid}/environ`) ?? "").includes(mark);
    return [{ pid, parent: stat.parent, group: stat.group, marked }];
  });
}

export const linuxTable: ProcessTable = {
  startOf,
  isSameStart: (one, other) => one === other,
  reuseMs: 0,
  list,
};
