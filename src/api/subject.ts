// What is reviewed, as the journal and the snapshots store it.

import * as z from "zod";

export const SCOPES = ["uncommitted", "staged", "branch", "commit", "files", "pr"] as const;
export const FOCUSES = ["bugs", "architecture", "performance", "security", "all"] as const;

export const targetSchema = z.object({
  scope: z.enum(SCOPES),
  ref: z.string().optional(),
  paths: z.array(z.string()).optional(),
  exclude: z.array(z.string()).optional(),
  root: z.string().optional(),
});
export type Target = z.infer<typeof targetSchema>;

/** Whether the target is a change that ends in the working tree. */
export const endsInWorkingTree = ({ scope }: Target): boolean =>
  scope === "uncommitted" || scope === "branch";

/** A text in the review's blob store. */
export const storedTextSchema = z.object({
  /** Of the text before redaction, so that a changed credential is a change. */
  hash: z.string(),
  /** The key of the redacted text. */
  blob: z.string(),
});
export type StoredText = z.infer<typeof storedTextSchema>;

/** Where a target was read, and what it was compared with. */
export const originSchema = z.object({
  /** The folder that the subject's paths are relative to. */
  root: z.string(),
  /** The real path of the common git folder, which all worktrees share. Null outside git. */
  repository: z.string().nullable(),
  branch: z.string().nullable(),
  /** The commit compared with. Null for `files`, and in a repository with no commit. */
  base: z.string().nullable(),
  /** Only for a pull request, whose `root` is Clonst's own copy. `base_tip` ends the branch that it goes into. */
  pull: z.object({ url: z.string(), head: z.string(), base_tip: z.string() }).optional(),
});
export type Origin = z.infer<typeof originSchema>;

export const omissionSchema = z.object({ file: z.string(), reason: z.string() });
export type Omission = z.infer<typeof omissionSchema>;

const partSummarySchema = z.object({
  id: z.number(),
  /** Stays the same while the part shows the same change. */
  hash: z.string(),
  files: z.array(z.string()),
});
export type PartSummary = z.infer<typeof partSummarySchema>;

/** What the journal keeps of a snapshot. The snapshot itself is the blob named by `key`. */
export const snapshotSummarySchema = z.object({
  key: z.string(),
  /** Of the unredacted subject, without the rules. */
  subject_hash: z.string(),
  rules_hash: z.string(),
  /** Null where only `content` is reviewed. */
  origin: originSchema.nullable(),
  files: z.number(),
  omitted: z.array(omissionSchema),
  /** The files that are sent without the values which they took from a secret file, if any. */
  masked: z.array(z.string()).optional(),
  /** Only where the subject is reviewed in parts. */
  parts: z.array(partSummarySchema).optional(),
});
export type SnapshotSummary = z.infer<typeof snapshotSummarySchema>;

/** Where a reviewer's quote really stands. */
export const anchorSchema = z.object({
  /** Null where there is no quote. */
  anchored: z.boolean().nullable(),
  file: z.string().nullable(),
  line: z.number().nullable(),
  /** The quoted lines with a few around them, redacted. Null unless anchored. */
  excerpt: z
    .object({ first_line: z.number(), lines: z.array(z.string()), quoted_lines: z.number() })
    .nullable(),
});
export type Anchor = z.infer<typeof anchorSchema>;
