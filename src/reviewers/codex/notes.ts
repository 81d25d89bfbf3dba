// What `prepare` tells `read`, which may run in another process, and what one turn tells the next.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { PRIVATE_FILE } from "../../store/home.ts";
import { parseJson } from "../../text/json.ts";
import { readFileUpToLimit } from "../turn-files.ts";

const text = z.string().nullable().catch(null);

const notesSchema = z.object({
  version: z.string().catch("(version unknown)"),
  startedAt: z.number().catch(() => Date.now()),
  codexHome: text,
  model: text,
  effort: text,
  keyVariable: text,
  ownInstructions: z.boolean().catch(false),
  /** The reviewer has a shell, and was promised to read the project alone. */
  limitsReads: z.boolean().catch(false),
  /** The resumed session's rollout, and its size before this turn. */
  rollout: z
    .object({ path: z.string(), offset: z.int().min(0) })
    .nullable()
    .catch(null),
  warnings: z.array(z.string()).catch([]),
});
export type Notes = z.infer<typeof notesSchema>;

const totalsSchema = z.object({ input: z.number(), cached: z.number(), output: z.number() });
export type Totals = z.infer<typeof totalsSchema>;

export const memoSchema = z.object({
  /** How the provider took Clonst's system prompt. */
  instructions: z.enum(["untried", "accepted", "refused"]).catch("untried"),
  /** The session that the fields below describe. */
  session: text,
  totals: totalsSchema.nullable().catch(null),
  /** A turn that failed compacted it, and no answer has reported that yet. */
  compacted: z.boolean().catch(false),
});
export type Memo = z.infer<typeof memoSchema>;

const notesPath = (folder: string): string => join(folder, "codex.json");

export const writeNotes = (folder: string, notes: Notes): void =>
  writeFileSync(notesPath(folder), JSON.stringify(notes), { mode: PRIVATE_FILE });

export const readNotes = (folder: string): Notes =>
  notesSchema.safeParse(parseJson(readFileUpToLimit(notesPath(folder)))).data ??
  notesSchema.parse({});
