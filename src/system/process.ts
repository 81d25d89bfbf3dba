import { type ProcessRow, processTable, runSystemTool, windowsTool } from "./process-table.ts";

let ownIdentity: string | null = null;

function exists(pid: number): boolean {
  try {
    return Number.isInteger(pid) && pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return error instanceof Error && "code" in error && error.code === "EPERM";
  }
}

/** Letters and digits that tell this process from a later one with its pid. Null where it is dead or a zombie. */
export function processIdentity(pid: number): string | null {
  const read = (): string | null =>
    processTable()
      .startOf(pid)
      ?.replaceAll(/[^a-z0-9]/gi, "") ?? null;
  if (pid === process.pid) return (ownIdentity ??= read() ?? "unknown");
  return exists(pid) ? read() : null;
}

export const isAlive = (pid: number, identity: string | null): boolean =>
  identity !== null && processIdentity(pid) === identity;

/** A program that was started detached, and all that it started. */
export interface Tree {
  /** Null where it is unknown, or may by now be another process's. */
  pid: number | null;
  /** Text in the environment of every member. It finds those that left the group and lost their parent. */
  mark: string | null;
}

/** The tree's root, its group, all that carry its mark, and the descendants of these. */
export function membersOf({ pid }: Tree, rows: readonly ProcessRow[]): number[] {
  const seeds = rows.filter(
    (row) => row.marked || (pid !== null && (row.pid === pid || row.group === pid)),
  );
  const members = new Set(seeds.map((row) => row.pid));
  members.delete(process.pid);
  for (const member of members) {
    for (const row of rows) {
      if (row.parent === member && row.pid !== process.pid) members.add(row.pid);
    }
  }
  return [...members];
}

export const livingMembers = (tree: Tree): number[] =>
  membersOf(tree, processTable().list(tree.mark));

function kill(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It ended by itself.
  }
}

/** Ends the whole tree before it returns. There is no polite signal first: a host allows no time for one. */
export function endTree(tree: Tree, platform = process.platform, run = runSystemTool): void {
  const members = (): number[] => membersOf(tree, processTable(platform, run).list(tree.mark));
  if (platform === "win32") {
    const roots = (tree.pid === null ? members() : [tree.pid]).flatMap((pid) => [
      "/PID",
      String(pid),
    ]);
    if (roots.length > 0) run(windowsTool("taskkill.exe"), ["/T", "/F", ...roots]);
    return;
  }
  const ended = new Set<number>();
  // A member may start another between the listing and its end, so list until nothing is new.
  for (let pass = 0; pass < 20; pass++) {
    const found = members().filter((pid) => !ended.has(pid));
    if (tree.pid !== null && tree.pid > 1) kill(-tree.pid);
    if (found.length === 0) return;
    for (const pid of found) {
      kill(pid);
      ended.add(pid);
    }
  }
}
