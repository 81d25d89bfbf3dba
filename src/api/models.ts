import * as z from "zod";

/** By reviewer: what the user chose for one review, in place of the settings. */
export const modelChoicesSchema = z.record(
  z.string(),
  z.object({ model: z.string().optional(), effort: z.string().optional() }),
);
export type ModelChoices = z.infer<typeof modelChoicesSchema>;
