import * as z from "zod";
import { ARGUMENT_LIMITS } from "../api/limits.ts";
import { resolveLanguage } from "../text/language.ts";
import { DEFAULT_DENY_READ } from "./deny-read.ts";

// These become arguments of a reviewer's program, so none may look like an option.
const word = z.string().regex(/^\w[\w.:/@[\]+-]{0,199}$/, "expected a name without spaces");
const reviewerName = z
  .string()
  .regex(/^[a-z0-9][\w.-]{0,39}$/i, "expected a short name of letters, digits, - and _");
export const patternsSchema = z.array(z.string().min(1).max(500)).max(1000);
const language = z
  .string()
  .refine((tag) => resolveLanguage(tag) !== null, "expected a tag such as fr or pt-BR");

export const configSchema = z.object({
  codex_model: word
    .nullable()
    .default(null)
    .describe("Codex's model for reviews. Null keeps Codex's own setting."),
  codex_reasoning_effort: word
    .nullable()
    .default(null)
    .describe("Such as `high`. Null keeps Codex's own setting."),
  claude_model: word
    .nullable()
    .default(null)
    .describe("Claude's model for reviews. Null keeps Claude Code's own setting."),
  gemini_model: word
    .nullable()
    .default(null)
    .describe("Gemini's model for reviews. Null keeps Gemini CLI's own setting."),
  default_language: language
    .nullable()
    .default(null)
    .describe("The reviewer's language where a call names none."),
  suggested_max_rounds: z
    .int()
    .min(1)
    .default(5)
    .describe("Without `max_rounds`, a checkpoint comes every so many rounds."),
  timeout_per_call_seconds: z
    .number()
    .min(1)
    .max(86_400)
    .default(600)
    .describe("How long one turn of a reviewer may take."),
  wait_seconds: z
    .number()
    .min(0)
    .max(ARGUMENT_LIMITS.waitSeconds)
    .default(540)
    .describe("How long a tool call waits for its round where the call does not say."),
  open_project: z
    .enum(["when_asked", "always", "never"])
    .default("when_asked")
    .describe("When the reviewer may read the project. `never` overrules a call."),
  project_reads: z
    .enum(["look_ups", "shell"])
    .default("look_ups")
    .describe("How the reviewer reads an open project: by asking Clonst, or with its own tools."),
  codex_sandbox: z
    .enum(["strict", "read-only"])
    .default("strict")
    .describe(
      "`read-only` is for systems where Codex cannot limit reads: no writes, but it can read what you can.",
    ),
  feedback_recurring_threshold: z
    .int()
    .min(1)
    .default(3)
    .describe("From this many remarks on, a topic is `recurring`."),
  feedback_retention_days: z
    .number()
    .positive()
    .default(90)
    .describe("A topic with one remark expires after this long."),
  reviewers: z
    .array(reviewerName)
    .min(1)
    .max(8)
    .default(["codex"])
    .describe("Who reviews where a call names nobody."),
  fallback_reviewers: z
    .array(reviewerName)
    .max(8)
    .default([])
    .describe(
      "Who stands in, in this order, for a reviewer that is missing, logged out or out of quota.",
    ),
  command_reviewers: z
    .record(reviewerName, z.array(z.string()).min(1))
    .default({})
    .describe(
      "Programs that read a prompt on stdin and print the answer, by name. Clonst cannot sandbox them.",
    ),
  split_large_changes: z
    .boolean()
    .default(false)
    .describe("Review a subject over `max_subject_bytes` in parts, where a call does not say."),
  parallel_parts: z
    .int()
    .min(1)
    .max(40)
    .default(4)
    .describe("How many parts each reviewer works on at once."),
  max_subject_bytes: z
    .int()
    .min(1)
    .max(20_000_000)
    .default(400_000)
    .describe("A larger subject is `too_large`."),
  exclude: patternsSchema
    .default([])
    .describe("Patterns, as in `.gitignore`, of files that are named but not sent."),
  deny_read: patternsSchema
    .default(DEFAULT_DENY_READ)
    .describe(
      "Patterns of files that are never sent or readable. Yours add to the default; `!pattern` takes one out.",
    ),
  redact_secrets: z
    .boolean()
    .default(true)
    .describe("Replace credentials by a marker in all that is sent."),
});

export type Config = z.infer<typeof configSchema>;
export type Key = keyof Config;
export const KEYS: readonly Key[] = configSchema.keyof().options;
