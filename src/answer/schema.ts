// The answer that a reviewer is asked for, and what Clonst keeps of the one that it gets.

import * as z from "zod";
import { lookUpSchema } from "../api/look-up.ts";
import { anchorSchema } from "../api/subject.ts";
import { SEVERITIES, VERDICTS } from "../api/vocabulary.ts";

export const RULINGS = ["resolved", "withdrawn", "upheld"] as const;

export type Ruling = (typeof RULINGS)[number];

const rulingSchema = z.object({ id: z.string(), ruling: z.enum(RULINGS), reason: z.string() });

const askedDemandSchema = z.object({
  title: z.string(),
  detail: z.string(),
  severity: z.enum(SEVERITIES),
  file: z.string().nullable(),
  line: z.number().nullable(),
  quote: z.string().nullable(),
  repeats: z.string().nullable(),
});

export const questionSchema = z.object({
  question: z.string(),
  why_now: z.string(),
  options: z.array(z.object({ label: z.string(), effect: z.string() })),
});

/** The verdict comes last, so that the model writes it after its reasons. */
const answerSchema = z.object({
  look_up: z.array(lookUpSchema),
  critique: z.string(),
  rulings: z.array(rulingSchema),
  required_changes: z.array(askedDemandSchema),
  minor_defects: z.array(askedDemandSchema.omit({ severity: true, repeats: true })),
  unchecked: z.array(z.string()),
  suggestions: z.array(z.string()),
  risks_identified: z.array(z.string()),
  questions: z.array(questionSchema),
  blocked_by: z.string().nullable(),
  feedback: z.string().nullable(),
  score: z.number().nullable(),
  verdict: z.enum(VERDICTS),
});

export const ANSWER_KEYS = answerSchema.keyof().options;

/** The same in every round, which keeps the vendor's prompt cache warm. */
export function answerJsonSchema(): object {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(answerSchema);
  return schema;
}

/** A required change, with the place where its quote was found. */
export const demandSchema = askedDemandSchema.extend(anchorSchema.shape);

/** One message of a reviewer, as Clonst read it. */
export const readingSchema = answerSchema.extend({
  required_changes: z.array(demandSchema),
  // Format 1 had none of these three.
  look_up: z.array(lookUpSchema).default([]),
  minor_defects: z.array(demandSchema).default([]),
  unchecked: z.array(z.string()).default([]),
  verdict: z.enum(VERDICTS).nullable(),
  /** Why the message was not one clean answer. Null where it was. */
  defect: z.string().nullable(),
  /** The words with which such a message objects, where no required change could be read from them. */
  unread_objection: z.string().nullable().default(null),
});

export type Demand = z.infer<typeof demandSchema>;
export type AskedQuestion = z.infer<typeof questionSchema>;
export type Reading = z.infer<typeof readingSchema>;

/** A required change of which only the words are known. */
export const bareDemand = (title: string, detail = ""): Demand => ({
  title,
  detail,
  severity: "major",
  file: null,
  line: null,
  quote: null,
  repeats: null,
  anchored: null,
  excerpt: null,
});

/** The title and the detail as running text. */
export function wordsOf({ title, detail }: Pick<Demand, "title" | "detail">): string {
  if (!detail) return title;
  const endsSentence = /[.!?:。]$/.test(title);
  return endsSentence ? `${title} ${detail}` : `${title}. ${detail}`;
}
