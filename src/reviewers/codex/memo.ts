// What one turn of Codex tells the next, through the journal.

import * as z from "zod";

const totalsSchema = z.object({ input: z.number(), cached: z.number(), output: z.number() });
/** The tokens that a session has used so far. */
export type Totals = z.infer<typeof totalsSchema>;

export const memoSchema = z.object({
  /** How the provider took Clonst's system prompt. */
  instructions: z.enum(["untried", "accepted", "refused"]).catch("untried"),
  /** The session that the fields below describe. */
  session: z.string().nullable().catch(null),
  totals: totalsSchema.nullable().catch(null),
  /** A turn that failed compacted the session, and no answer has reported that yet. */
  compacted: z.boolean().catch(false),
});
export type Memo = z.infer<typeof memoSchema>;
