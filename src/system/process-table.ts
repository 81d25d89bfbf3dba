// How each operating system lists its processes. Every function is synchronous, for use during shutdown.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { win32 } from "node:path";

export interface ProcessRow {
  pid: number;
  parent: number;
  /** Null on Windows, which has no process groups. */
  group: number | null;
  /** Whether its environment (on Windows: its command line) holds the mark that was asked for. */
  marked: boolean;
}

export interface ProcessTable {
  /** When the process started, in any form that is stable. Null where it is dead or a zombie. */
  startOf(pid: number): string | null;
  /** The living processes. */
  list(mark: string | null): ProcessRow[];
}

/** Runs a tool of the system and gives its output, which is empty on failure. */
export type SystemTool = (file: string, args: string[]) => string;

export const runSystemTool: SystemTool = (file, args) =>
  spawnSync(file, args, {
    encoding: "utf8",
    // A start time must read the same in every process that asks for it.
    env: { ...process.env, LC_ALL: "C", TZ: "UTC" },
    maxBuffer: 256 * 1024 * 1024,
    timeout: 10_000,
    windowsHide: true,
  }).stdout ?? "";

export const windowsTool = (name: string): string =>
  win32.join(process.env.SystemRoot ?? "C:\\Windows", "System32", name);

function readProc(path: string): string {
  try {
    return readFileSync(`/proc/${path}`, "latin1");
  } catch {
    return "";
  }
}

/** The fields after the program's name, which may itself hold spaces and parentheses. */
function statFields(pid: number): string[] | null {
  const stat = readProc(`${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return stat === "" || fields[0] === "Z" || fields[0] === "X" ? null : fields;
}

const linuxTable: ProcessTable = {
  startOf(pid) {
    const ticksSinceBoot = statFields(pid)?.[19];
    return ticksSinceBoot === undefined
      ? null
      : readProc("sys/kernel/random/boot_id").slice(0, 8) + ticksSinceBoot;
  },
  list: (mark) =>
    readdirSync("/proc").flatMap((name) => {
      const fields = /^\d+$/.test(name) ? statFields(Number(name)) : null;
      if (fields === null) return [];
      const marked = mark !== null && readProc(`${name}/environ`).includes(mark);
      return [{ pid: Number(name), parent: Number(fields[1]), group: Number(fields[2]), marked }];
    }),
};

const psTable = (run: SystemTool): ProcessTable => ({
  startOf: (pid) =>
    /^\s*[^Z\s]\S*\s+(.+)/.exec(run("/bin/ps", ["-o", "stat=,lstart=", "-p", String(pid)]))?.[1] ??
    null,
  list: (mark) =>
    run("/bin/ps", ["-axEww", "-o", "pid=,ppid=,pgid=,stat=,command="])
      .split("\n")
      .flatMap((line) => {
        const [, pid, parent, group] = /^\s*(\d+)\s+(\d+)\s+(\d+)\s+[^Z\s]/.exec(line) ?? [];
        if (pid === undefined) return [];
        const marked = mark !== null && line.includes(mark);
        return [{ pid: Number(pid), parent: Number(parent), group: Number(group), marked }];
      }),
});

function windowsTable(run: SystemTool): ProcessTable {
  const powershell = (script: string): string =>
    run(windowsTool("WindowsPowerShell\\v1.0\\powershell.exe"), [
      "-NoProfile",
      "-NonInteractive",
      "-Command",
      script,
    ]);
  return {
    startOf: (pid) =>
      /^\d+/.exec(powershell(`(Get-Process -Id ${pid}).StartTime.ToFileTimeUtc()`))?.[0] ?? null,
    list: (mark) =>
      powershell(
        "Get-CimInstance Win32_Process | % { ($_.ProcessId, $_.ParentProcessId, $_.CommandLine) -join ' ' }",
      )
        .split("\n")
        .flatMap((line) => {
          const [, pid, parent] = /^(\d+) (\d+)/.exec(line) ?? [];
          if (pid === undefined) return [];
          return [
            {
              pid: Number(pid),
              parent: Number(parent),
              group: null,
              marked: mark !== null && line.includes(mark),
            },
          ];
        }),
  };
}

export function processTable(platform = process.platform, run = runSystemTool): ProcessTable {
  if (platform === "linux" || platform === "android") return linuxTable;
  return platform === "win32" ? windowsTable(run) : psTable(run);
}
