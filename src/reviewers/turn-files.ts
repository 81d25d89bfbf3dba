// What a turn leaves in its folder. Recovery has nothing else, so each fact is written early.

import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { PRIVATE_FILE } from "../store/home.ts";

export const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

export const turnFiles = (
  folder: string,
): Record<"prompt" | "stdout" | "stderr" | "process", string> => ({
  prompt: join(folder, "prompt.md"),
  stdout: join(folder, "stdout.log"),
  stderr: join(folder, "stderr.log"),
  process: join(folder, "process.jsonl"),
});

const recordSchema = z
  .object({
    /** Ties the turn's deadline to the time that the machine is awake. See awake-clock.ts. */
    clockOffset: z.number(),
    /** In the environment of the whole tree. It finds a process whose pid was never recorded. */
    mark: z.string().min(16),
    pid: z.int().min(2),
    identity: z.string().nullable(),
    /** Why Clonst ended it. */
    ended: z.enum(["cancelled", "timeout", "overflow"]),
    exitCode: z.int().nullable(),
  })
  .partial();
export type ProcessRecord = z.infer<typeof recordSchema>;
export type EndReason = NonNullable<ProcessRecord["ended"]>;

/** The leading line break keeps a fact apart from a torn one before it. */
export function recordProcess(folder: string, facts: ProcessRecord): void {
  appendFileSync(turnFiles(folder).process, `\n${JSON.stringify(facts)}`, { mode: PRIVATE_FILE });
}

/** On a full disk, a process must still be ended and its answer read. */
export function tryRecordProcess(folder: string, facts: ProcessRecord): void {
  try {
    recordProcess(folder, facts);
  } catch {
    // Recovery treats a missing fact as a turn that nobody saw end.
  }
}

export function readProcessRecord(folder: string): ProcessRecord {
  const record: ProcessRecord = {};
  for (const line of readFileUpToLimit(turnFiles(folder).process).split("\n").filter(Boolean)) {
    try {
      Object.assign(record, recordSchema.parse(JSON.parse(line)));
    } catch {
      // Torn by a kill.
    }
  }
  return record;
}

/** The bytes from `offset` on, up to the output limit. */
export function readFrom(descriptor: number, offset: number): Buffer {
  const end = Math.min(fstatSync(descriptor).size, MAX_OUTPUT_BYTES);
  const bytes = Buffer.allocUnsafe(Math.max(0, end - offset));
  const length = readSync(descriptor, bytes, 0, bytes.length, offset);
  return bytes.subarray(0, length);
}

/** Empty for a file that was never made. */
export function readFileUpToLimit(path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return readFrom(descriptor, 0).toString();
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
