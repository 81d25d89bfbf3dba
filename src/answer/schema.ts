// The answer that a reviewer is asked for, and what Clonst keeps of the one that it gets.
import * as z from "zod";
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

const questionSchema = z.object({
  question: z.string(),
  why_now: z.string(),
  options: z.array(z.object({ label: z.string(), effect: z.string() })),
});

/** The verdict comes last, so that the model writes it after its reasons. */
const answerSchema = z.object({
  critique: z.string(),
  rulings: z.array(rulingSchema),
  required_changes: z.array(askedDemandSchema),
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

const demandSchema = askedDemandSchema.extend(anchorSchema.shape);

export const readingSchema = answerSchema.extend({
  required_changes: z.array(demandSchema),
  verdict: z.enum(VERDICTS).nullable(),
  /** Why the message was not one clean answer. Null where it was. */
  defect: z.string().nullable(),
});

export type Demand = z.infer<typeof demandSchema>;
export type AskedQuestion = z.infer<typeof questionSchema>;
export type Reading = z.infer<typeof readingSchema>;

/** Equal for texts that differ only in spacing, letter case or a closing mark. */
export const sameness = (text: string | null): string =>
  (text ?? "")
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll(/\s+/g, " ")
    .trim()
    .replace(/ ?[.?!。]$/, "");

export const demandKey = ({
  file,
  quote,
  title,
}: Pick<Demand, "file" | "quote" | "title">): string =>
  JSON.stringify([file, quote?.replaceAll(/\s+/g, " ").trim() ?? null, sameness(title)]);

/** A round's answers as one. The last stands, but takes back no objection of an earlier one. */
export function mergeReadings(earlier: readonly Reading[], last: Reading): Reading {
  const all = [...earlier, last];
  const latest = (key: "blocked_by" | "feedback"): string | null =>
    all.findLast((each) => each[key])?.[key] ?? null;
  const askedAgain = new Set(last.questions.map(({ question }) => sameness(question)));
  const restated = new Set(last.required_changes.map(demandKey));
  return {
    ...last,
    critique: all.findLast((each) => each.critique)?.critique ?? "",
    rulings: [
      ...earlier.flatMap((each) => each.rulings).filter(({ ruling }) => ruling === "upheld"),
      ...last.rulings,
    ],
    required_changes: [
      ...earlier
        .flatMap((each) => each.required_changes)
        .filter((demand) => !restated.has(demandKey(demand))),
      ...last.required_changes,
    ],
    suggestions: [...new Set(all.flatMap((each) => each.suggestions))],
    risks_identified: [...new Set(all.flatMap((each) => each.risks_identified))],
    questions: [
      ...earlier
        .flatMap((each) => each.questions)
        .filter(({ question }) => !askedAgain.has(sameness(question))),
      ...last.questions,
    ],
    blocked_by: latest("blocked_by"),
    feedback: latest("feedback"),
  };
}
