import { processTable } from "./process-table.ts";
import type { ProcessRow } from "./process-table/table.ts";
import { runSystemTool, type SystemTool, windowsTool } from "./system-tool.ts";

/** A program that was started detached, and all that it started. */
export interface Tree {
  /** Null where it is unknown, or may by now be another process's. */
  pid: number | null;
  /** Text in every member's environment. It finds those that left the group and lost their parent. */
  mark: string | null;
}

/** Bounds the chase after a tree that starts processes as fast as they are ended. */
const MAX_PASSES = 20;

/** The tree's root, its group, all that carry its mark, and the descendants of these. */
export function membersOf({ pid }: Tree, rows: readonly ProcessRow[]): number[] {
  const others = rows.filter((row) => row.pid !== process.pid);
  const isInGroup = (row: ProcessRow): boolean =>
    pid !== null && (row.pid === pid || row.group === pid);
  const known = others.filter((row) => row.marked || isInGroup(row));
  const members = new Set(known.map((row) => row.pid));
  // A loop over a set also visits what is added meanwhile, so this reaches every generation.
  for (const member of members) {
    for (const row of others) {
      if (row.parent === member) members.add(row.pid);
    }
  }
  return [...members];
}

export const livingMembers = (tree: Tree, table = processTable()): number[] =>
  membersOf(tree, table.list(tree.mark));

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It ended by itself.
  }
}

function endWindowsTree(tree: Tree, run: SystemTool): void {
  const roots = tree.pid === null ? livingMembers(tree, processTable("win32", run)) : [tree.pid];
  if (roots.length === 0) return;
  const targets = roots.flatMap((pid) => ["/PID", String(pid)]);
  const output = run(windowsTool("taskkill.exe"), ["/T", "/F", ...targets]);
  // Without taskkill only the roots can be reached. A root that is Node takes its children along.
  if (output === null) roots.forEach(kill);
}

/** Ends the whole tree before it returns. No polite signal comes first: a host allows no time. */
export function endTree(tree: Tree, platform = process.platform, run = runSystemTool): void {
  if (platform === "win32") return endWindowsTree(tree, run);
  const table = processTable(platform, run);
  const ended = new Set<number>();
  // A member may start another between the listing and its end, so list until nothing is new.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const found = livingMembers(tree, table).filter((pid) => !ended.has(pid));
    if (tree.pid !== null && tree.pid > 1) kill(-tree.pid);
    if (found.length === 0) return;
    for (const pid of found) {
      kill(pid);
      ended.add(pid);
    }
  }
}
