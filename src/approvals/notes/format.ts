// A note in git: one line of JSON for each approved step. This is a stored format.
// Each line stands alone, so git's `cat_sort_uniq` strategy merges two notes.

import * as z from "zod";
import { parseJson } from "../../text/json.ts";
import type { Approval } from "../approval.ts";
import { oldFileIn, renameFrom } from "../old-file.ts";

export const NOTES_REF = "refs/notes/clonst";
export const LARGEST_NOTE = 2_000_000;
const NOTE_FORMAT = 1;

/** The change of one file from one version to another, and who approved it. */
export interface NotedStep {
  /** From the repository's top. */
  path: string;
  from: string;
  to: string;
  /** The commit that held `from`. A later rebase is proved against it. */
  base: string | null;
  approval: Approval;
}

/** Such as "codex", "gpt-5.1" or "qwen/qwen3:8b". Neither prose nor a local path fits. */
const nameSchema = z
  .string()
  .max(80)
  .regex(/^\w[\w.:@+-]*(?:\/\w[\w.:@+-]*)?(?:\[\w+\])?$/)
  .refine((name) => !/^\w:/.test(name))
  .nullable();
const versionSchema = z.string().regex(/^(?:absent|\d{6}:[\da-f]{64})$/);
const formatSchema = z.object({ clonst: z.int() });

const lineSchema = z.object({
  clonst: z.literal(NOTE_FORMAT),
  path: z.string().min(1),
  /** In a rename: the file that `from` is a version of. */
  renamed_from: z.string().min(1).optional(),
  from: versionSchema,
  to: versionSchema,
  base: z
    .string()
    .regex(/^(?:[\da-f]{40}|[\da-f]{64})$/)
    .nullable(),
  reviewers: z.array(z.object({ reviewer: nameSchema, model: nameSchema })),
  date: z.iso.date(),
  waivers: z.int().nonnegative(),
});

const nameOrNull = (name: string | null): string | null => nameSchema.safeParse(name).data ?? null;

/** Null for a step that no note can hold, such as one from a file too large to hash. */
export function lineOf({ approval, ...step }: NotedStep): string | null {
  const { date, waivers } = approval;
  const reviewers = approval.reviewers.map(({ reviewer, model }) => ({
    reviewer: nameOrNull(reviewer),
    model: nameOrNull(model),
  }));
  const oldFile = oldFileIn(step.from);
  const change = { ...step, renamed_from: oldFile?.path, from: oldFile?.version ?? step.from };
  const line = lineSchema.safeParse({ clonst: NOTE_FORMAT, ...change, reviewers, date, waivers });
  return line.success ? JSON.stringify(line.data) : null;
}

function whyUnreadable(value: unknown, lineNumber: number): string {
  const format = formatSchema.safeParse(value).data?.clonst ?? NOTE_FORMAT;
  if (format > NOTE_FORMAT) return `A newer Clonst wrote its line ${lineNumber}. Update Clonst.`;
  return `Its line ${lineNumber} is not an approval.`;
}

/** A note counts whole or not at all. */
export function parseNote(text: string): { steps: NotedStep[] } | { problem: string } {
  const steps: NotedStep[] = [];
  const approvals = new Map<string, Approval>();
  for (const [at, line] of text.split("\n").entries()) {
    // Git puts an empty line between two notes that it joins. `trim` also drops a byte order mark.
    if (line.trim() === "") continue;
    const value = parseJson(line.trim());
    const { data } = lineSchema.safeParse(value);
    if (!data) return { problem: whyUnreadable(value, at + 1) };
    const { path, renamed_from, to, base, reviewers, date, waivers } = data;
    const from = renamed_from ? renameFrom({ path: renamed_from, version: data.from }) : data.from;
    // The two lines of a rename share their approval, so that its waivers count once.
    const key = JSON.stringify([reviewers, date, waivers]);
    const approval = approvals.get(key) ?? { reviewers, date, waivers, isNoted: true };
    approvals.set(key, approval);
    steps.push({ path, from, to, base, approval });
  }
  return steps.length > 0 ? { steps } : { problem: "It is empty." };
}
