import { mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const PRIVATE_FILE = 0o600;

/** Where Clonst keeps what it stores. Nothing is created until something is written. */
export interface Home {
  root: string;
  config: string;
  logs: string;
  reports: string;
  feedback: string;
}

export const expandTilde = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

export function homeAt(root: string): Home {
  return {
    root,
    config: join(root, "config.json"),
    logs: join(root, "logs"),
    reports: join(root, "reports"),
    feedback: join(root, "feedback.jsonl"),
  };
}

export const findHome = (): Home =>
  homeAt(resolve(expandTilde(process.env.CLONST_HOME || "~/.clonst")));

export const journalPath = (home: Home, threadId: string): string =>
  join(home.logs, `${threadId}.jsonl`);
export const rawFolder = (home: Home, threadId: string): string => join(home.logs, "raw", threadId);
export const reportPath = (home: Home, reportId: string): string =>
  join(home.reports, `${reportId}.md`);

export function makePrivateFolder(path: string): string {
  mkdirSync(path, { recursive: true, mode: 0o700 });
  return path;
}
