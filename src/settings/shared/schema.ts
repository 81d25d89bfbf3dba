import * as z from "zod";
import { standingDecisionSchema } from "../../api/standing-decision.ts";
import { configSchema, patternsSchema } from "../schema.ts";

export const SHARED_FILE = ".clonst.json";

/** All that a repository may set. None of it can send more, or spend more, than the user allows. */
export const sharedSchema = z.object({
  exclude: configSchema.shape.exclude,
  deny_read: patternsSchema
    .default([])
    .describe("Patterns of files that are never sent or readable. They add to each user's own."),
  default_language: configSchema.shape.default_language,
  suggested_max_rounds: configSchema.shape.suggested_max_rounds.describe(
    "A checkpoint comes every so many rounds, or sooner where a user's own setting is lower.",
  ),
  decisions: z
    .array(standingDecisionSchema)
    .default([])
    .describe("The team's standing decisions. `clonst decisions share` adds one."),
});

export const SHARED_KEYS: readonly string[] = sharedSchema.keyof().options;
