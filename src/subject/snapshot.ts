// The subject as it stood in one round. This is a stored format: JSON in a blob.

import * as z from "zod";
import { omissionSchema, originSchema, storedTextSchema, targetSchema } from "../api/subject.ts";
import { type Blobs, MissingBlob } from "../store/blobs.ts";
import { FORMS } from "./bulk/form.ts";

/** One side of a changed file. Its `hash` is of the bytes, line ends aside. */
const versionSchema = storedTextSchema.extend({
  mode: z.string(),
  /** Git's name for it, where it was read from the object store. */
  oid: z.string().nullable(),
  /** Whether the blob only says why the text is not shown. */
  unfit: z.literal(true).optional(),
  /** Absent for plain UTF-8. */
  encoding: z.string().optional(),
  /** Absent where the file is shown as its plain text. */
  form: z.enum(FORMS).optional(),
  /** For a notebook: the line of the file that holds each line of the blob. */
  file_lines: z.array(z.number()).optional(),
});
export type Version = z.infer<typeof versionSchema>;

const fileSchema = z.object({
  path: z.string(),
  renamed_from: z.string().nullable(),
  before: versionSchema.nullable(),
  after: versionSchema.nullable(),
  /** The file system's mode, which git may be set to overrule. Null where nothing was there. */
  disk_mode: z.string().nullable(),
});
export type SnapshotFile = z.infer<typeof fileSchema>;

const sourceSchema = z.object({
  target: targetSchema,
  /** The real path that the target's `paths` start from. */
  folder: z.string(),
  /** Whether the caller chose that folder, in which case nothing outside it is reviewed. */
  confined: z.boolean(),
  origin: originSchema,
  /** The last commit of a `commit` target. */
  tip: z.string().nullable(),
  /** The commits of a merge that was under way, whose own work is not part of the subject. */
  merged: z.array(z.string()).optional(),
});
export type Source = z.infer<typeof sourceSchema>;

const ruleSchema = storedTextSchema.extend({ path: z.string(), before_change: z.boolean() });
export type Rule = z.infer<typeof ruleSchema>;

/** A stretch of what is shown of a file that fits no part whole. */
const pieceSchema = z.object({
  path: z.string(),
  /** For its heading. The last says which piece it is. */
  notes: z.array(z.string()),
  blob: z.string(),
  /** Where it starts, so that a later round cuts at the same place. */
  row: z.number(),
  anchor: z.string(),
});
export type StoredPiece = z.infer<typeof pieceSchema>;

const partSchema = z.object({
  id: z.number(),
  files: z.array(z.string()),
  pieces: z.array(pieceSchema),
});
export type Part = z.infer<typeof partSchema>;

const snapshotSchema = z.object({
  format: z.literal(1),
  content: storedTextSchema.nullable(),
  source: sourceSchema.nullable(),
  files: z.array(fileSchema),
  omitted: z.array(omissionSchema),
  rules: z.array(ruleSchema),
  redacted: z.boolean(),
  /** How many unchanged lines surround each change. */
  context_lines: z.number(),
  /** Why the context is short: the project is open, or more would not fit. Each hunk then names its function. */
  layout: z.enum(["lean", "shrunk"]).optional(),
  /** Only where the subject is reviewed in parts. */
  parts: z.array(partSchema).optional(),
});
export type Snapshot = z.infer<typeof snapshotSchema>;

const targetKey = ({ source }: Snapshot): string =>
  JSON.stringify([source?.folder, source?.target.scope, source?.target.ref, source?.target.paths]);

export const hasSameTarget = (one: Snapshot, other: Snapshot): boolean =>
  targetKey(one) === targetKey(other);

/** Throws `MissingBlob` where the snapshot is gone, altered or of another format. */
export function loadSnapshot(blobs: Blobs, key: string): Snapshot {
  const parsed = snapshotSchema.safeParse(JSON.parse(blobs.get(key)));
  if (!parsed.success) {
    throw new MissingBlob(`The snapshot ${key} is of a format that this version cannot read`);
  }
  return parsed.data;
}
