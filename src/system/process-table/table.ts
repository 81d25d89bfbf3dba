/** Stands for a start time that the system did not tell. */
export const UNKNOWN_START = "unknown";

export interface ProcessRow {
  pid: number;
  parent: number;
  /** Null on Windows, which has no process groups. */
  group: number | null;
  /** Whether its environment (on Windows: its command line) holds the mark that was asked for. */
  marked: boolean;
}

/** What one operating system can tell about its processes. */
export interface ProcessTable {
  /** When the process started, in any stable form, or `UNKNOWN_START`. Null for a zombie. */
  startOf(pid: number): string | null;
  isSameStart(one: string, other: string): boolean;
  /** How long someone who waits for a process should reuse an answer, given what asking costs. */
  reuseMs: number;
  /** The living processes. */
  list(mark: string | null): ProcessRow[];
}
