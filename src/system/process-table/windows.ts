import { type SystemTool, windowsTool } from "../system-tool.ts";
import { type ProcessRow, type ProcessTable, UNKNOWN_START } from "./table.ts";

/** Empty where PowerShell fails, as it does where a company has blocked it. */
function powershell(run: SystemTool, script: string): string {
  const program = windowsTool("WindowsPowerShell\\v1.0\\powershell.exe");
  return run(program, ["-NoProfile", "-NonInteractive", "-Command", script]) ?? "";
}

function startOf(run: SystemTool, pid: number): string {
  // Get-Process is quicker, but withholds the time of a service that has taken over the pid.
  const script = [
    `$start = (Get-Process -Id ${pid}).StartTime`,
    `if (-not $start) { $start = (Get-CimInstance Win32_Process -Filter 'ProcessId=${pid}').CreationDate }`,
    "$start.ToFileTimeUtc()",
  ];
  return /^\d+/.exec(powershell(run, script.join("; ")))?.[0] ?? UNKNOWN_START;
}

/** A start counts tenths of a microsecond, and its two sources differ in the last digit. */
const isSameStart = (one: string, other: string): boolean =>
  one.slice(0, -1) === other.slice(0, -1);

function list(run: SystemTool, mark: string | null): ProcessRow[] {
  const listing = powershell(
    run,
    "Get-CimInstance Win32_Process | % { ($_.ProcessId, $_.ParentProcessId, $_.CommandLine) -join ' ' }",
  );
  return listing.split("\n").flatMap((line) => {
    const [, pid, parent] = /^(\d+) (\d+)/.exec(line) ?? [];
    if (pid === undefined) return [];
    const marked = mark !== null && line.includes(mark);
    return [{ pid: Number(pid), parent: Number(parent), group: null, marked }];
  });
}

export const windowsTable = (run: SystemTool): ProcessTable => ({
  startOf: (pid) => startOf(run, pid),
  isSameStart,
  reuseMs: 60_000,
  list: (mark) => list(run, mark),
});
