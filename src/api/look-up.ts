import * as z from "zod";

/** What a reviewer asks to see: exact text to find, or a file's lines. Unused fields are null. */
export const lookUpSchema = z.object({
  search: z.string().nullable(),
  file: z.string().nullable(),
  from: z.number().nullable(),
  to: z.number().nullable(),
});

export type LookUp = z.infer<typeof lookUpSchema>;

/** `requests` and `bytes` hold for one turn. `turns` is how often a reviewer may ask in a round. */
export const LOOK_UP_LIMITS = { requests: 12, bytes: 24_000, turns: 4 } as const;
