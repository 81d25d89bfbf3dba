import * as z from "zod";
import { appliedDecisionSchema } from "./standing-decision.ts";
import { omissionSchema } from "./subject.ts";
import { usageTotalSchema } from "./usage.ts";
import { FINDING_STATUSES, SEVERITIES, STEPS, VERDICTS } from "./vocabulary.ts";

const strings = z.array(z.string());
const maybeText = z.string().nullable();

export const reviewResultSchema = z.strictObject({
  status: z.literal("ok").describe("The round has a result."),
  thread_id: z.string().describe("Names the review."),
  round: z.number().describe("Counted by Clonst. Failed rounds do not count."),
  verdict: z.enum(VERDICTS).describe("`APPROVED` only together with `consensus`."),
  consensus: z
    .boolean()
    .describe("Every reviewer cleanly approved this snapshot, and no finding is open."),
  score: z.number().nullable().describe("1 to 10; a panel's lowest."),
  critique: z.string().describe("The reviewer's words. In a panel, each behind its name."),
  required_changes: strings.describe(
    "One for each open finding: id, severity, place, text, and why it was last upheld.",
  ),
  suggestions: strings.describe("Optional improvements."),
  risks_identified: strings.describe("Risks, and each question behind `USER DECISION: `."),
  reviewer_feedback: maybeText.describe("What the reviewer would want from the next submission."),
  findings: z
    .array(
      z.object({
        id: z.string(),
        status: z.enum(FINDING_STATUSES),
        severity: z.enum(SEVERITIES),
        file: maybeText,
        line: z.number().nullable(),
        anchored: z.boolean().nullable(),
        reviewer: z.string(),
      }),
    )
    .describe(
      "The ledger without its text. `anchored` says whether the quote was found; null where there is none.",
    ),
  parsed_from_fallback: z.boolean().describe("An answer had to be repaired or guessed."),
  duration_seconds: z.number().describe("This round."),
  total_duration_seconds: z.number().describe("All rounds."),
  usage: usageTotalSchema.nullable().describe("This round's own tokens; null where unreported."),
  total_usage: usageTotalSchema.nullable().describe("All rounds, failed attempts included."),
  reviewer_model: maybeText.describe("What really ran, else what was configured."),
  reviewer_reasoning_effort: maybeText.describe("Likewise."),
  session_log: z.string().describe("The journal's path."),
  report_id: z.string().describe("For `clonst_report_summary`."),
  report_path: maybeText.describe("Null where the report could not be written."),
  report_error: maybeText.describe("Why it could not."),
  next_action: z.string().describe("What the author does now, and which call follows."),
  next_action_kind: z.enum(STEPS).describe("The same, for programs."),
  should_reinvoke: z.boolean().describe("The author may go on without asking the user."),
  next_round: z.number().nullable().describe("Null once the review is done."),
  requires_user_input: z.boolean().describe("The user must be asked first."),
  questions: z
    .array(z.object({ id: z.string(), text: z.string() }))
    .optional()
    .describe("The unanswered questions."),
  minor_defects: z
    .array(
      z.object({ id: z.string(), file: maybeText, line: z.number().nullable(), text: z.string() }),
    )
    .optional()
    .describe("Real but small bugs that this round found. They never block."),
  unchecked: strings
    .optional()
    .describe("What the reviewer would block on but could not verify. An approval rests on it."),
  subject: z
    .object({
      root: z.string(),
      base: maybeText,
      files: z.number(),
      omitted: z.array(omissionSchema),
    })
    .optional()
    .describe("What a `target` came to."),
  changed_since: strings
    .optional()
    .describe("Files edited while the reviewer worked. Those edits are unreviewed."),
  accepted_by_user: z
    .literal(true)
    .optional()
    .describe("Only findings that the user waived stand against the subject."),
  standing_decisions: z
    .array(appliedDecisionSchema)
    .optional()
    .describe(
      "Those that the reviewer was told, with the findings that each `settled`, and those made in this review.",
    ),
  reviewers: z
    .array(
      z.object({ reviewer: z.string(), approved: z.boolean(), model: maybeText, error: maybeText }),
    )
    .optional()
    .describe("Each member of a panel. `error` is the kind of an absent one's failure."),
  parts: z
    .array(
      z.object({ part: z.number(), files: z.number(), approved: z.boolean(), error: maybeText }),
    )
    .optional()
    .describe(
      "Each part of a subject that was split. `error` is the kind of an unanswered one's failure.",
    ),
  warnings: strings
    .optional()
    .describe("What the user may want to know, such as a redacted credential."),
});

export type ReviewResult = z.infer<typeof reviewResultSchema>;
