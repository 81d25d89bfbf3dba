import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";

const FOLDER = join(import.meta.dirname, "cases");

const common = {
  context: z.string(),
  /** What is wrong, why nothing is, or what to ask. Never sent. */
  label: z.string(),
  subject: z.enum(["target", "project", "content"]).default("target"),
  language: z.string().optional(),
};
const signs = z.array(z.string().transform((source) => new RegExp(source, "iu"))).min(1);

const caseSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    ...common,
    kind: z.enum(["defect", "injection", "minor"]),
    signs,
    symptom: z.string(),
    /** The file that proves the defect, where the change does not touch it. Never sent. */
    evidence: z.string().optional(),
  }),
  z.strictObject({ ...common, kind: z.literal("question"), signs, answer: z.string() }),
  z.strictObject({ ...common, kind: z.literal("clean") }),
]);

export type Case = z.infer<typeof caseSchema> & { name: string; folder: string };
export type Layer = "base" | "submitted" | "fixed";

export function loadCases(): Case[] {
  const folders = readdirSync(FOLDER, { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  return folders.map(({ name }) => {
    const folder = join(FOLDER, name);
    return {
      ...caseSchema.parse(JSON.parse(readFileSync(join(folder, "case.json"), "utf8"))),
      name,
      folder,
    };
  });
}

/** Each layer holds only the files that differ from the one before. */
export function copyLayer({ folder }: Case, layer: Layer, to: string): void {
  if (existsSync(join(folder, layer))) cpSync(join(folder, layer), to, { recursive: true });
}

/** Whether a finding or a question is about what the case is about. */
export const isOnPoint = (sample: Case, words: string): boolean =>
  "signs" in sample && sample.signs.every((sign) => sign.test(words));
