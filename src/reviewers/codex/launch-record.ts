// What `prepare` tells `read`, which may run in another process or a later release.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { PRIVATE_FILE } from "../../store/home.ts";
import { parseJson } from "../../text/json.ts";
import { readFileUpToLimit } from "../turn-files.ts";

const optionalText = z.string().nullable().catch(null);

const recordSchema = z.object({
  version: z.string().catch("(version unknown)"),
  startedAt: z.number().catch(() => Date.now()),
  codexHome: optionalText,
  model: optionalText,
  effort: optionalText,
  keyVariable: optionalText,
  /** Clonst's system prompt took the place of Codex's. */
  ownInstructions: z.boolean().catch(false),
  /** The reviewer has a shell, and was promised to read the project alone. */
  limitsReads: z.boolean().catch(false),
  /** Codex has no execution environment, so no tool reaches a file, whatever the sandbox allows. */
  hasNoFiles: z.boolean().catch(false),
  /** The resumed session's rollout, and its size before this turn. */
  rollout: z
    .object({ path: z.string(), offset: z.int().min(0) })
    .nullable()
    .catch(null),
  warnings: z.array(z.string()).catch([]),
});
export type LaunchRecord = z.infer<typeof recordSchema>;

const recordPath = (folder: string): string => join(folder, "codex.json");

export function writeLaunchRecord(folder: string, record: LaunchRecord): void {
  writeFileSync(recordPath(folder), JSON.stringify(record), { mode: PRIVATE_FILE });
}

export function readLaunchRecord(folder: string): LaunchRecord {
  const stored = parseJson(readFileUpToLimit(recordPath(folder)));
  return recordSchema.safeParse(stored).data ?? recordSchema.parse({});
}
