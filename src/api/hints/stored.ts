import * as z from "zod";
import type { Hint } from "../hints.ts";

const formatOneHint = z.string().transform((text): Hint => ({ kind: "stored_text", text }));

// A later release may store a kind that this one lacks. The doors then go by the kind of the error.
const typedHint = z.looseObject({ kind: z.string() }).transform((hint) => hint as Hint);

/** Any hint that a release of Clonst has written into a journal, or may write. */
export const storedHintSchema: z.ZodType<Hint> = z.union([formatOneHint, typedHint]);
