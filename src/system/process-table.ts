import { linuxTable } from "./process-table/linux.ts";
import { psTable } from "./process-table/ps.ts";
import type { ProcessTable } from "./process-table/table.ts";
import { windowsTable } from "./process-table/windows.ts";
import { runSystemTool } from "./system-tool.ts";

export function processTable(platform = process.platform, run = runSystemTool): ProcessTable {
  if (platform === "linux" || platform === "android") return linuxTable;
  return platform === "win32" ? windowsTable(run) : psTable(run);
}
