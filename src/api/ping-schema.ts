import * as z from "zod";

const maybeText = z.string().nullable();

export const pingResultSchema = z.strictObject({
  status: z.literal("ok").describe("The server answers. Reviewers may still be missing."),
  version: z.string().describe("Clonst's version."),
  codex_available: z.boolean().describe("Codex is on `PATH` and starts."),
  codex_version: maybeText.describe("As Codex prints it."),
  codex_logged_in: z.boolean().nullable().describe("Null where Codex cannot tell."),
  reviewers: z
    .array(
      z.object({
        name: z.string(),
        role: z.enum(["reviewer", "fallback", "unused"]),
        available: z.boolean(),
        version: maybeText,
        logged_in: z.boolean().nullable(),
        hint: maybeText,
        quota: z
          .object({ used_percent: z.number(), resets_at: maybeText, seen_at: z.string() })
          .nullable(),
      }),
    )
    .describe("Every known reviewer, with the last quota figure that a recent review saw."),
  config: z
    .record(z.string(), z.unknown())
    .describe("The settings in force. Of a command reviewer, only the program."),
  warnings: z.array(z.string()).describe("What is wrong in `config.json`."),
  logs_dir: z.string().describe("Where the journals are."),
  hint: maybeText.describe("What the user must do before a review can run."),
});

export type PingResult = z.infer<typeof pingResultSchema>;
