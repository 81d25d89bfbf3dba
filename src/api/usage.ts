import * as z from "zod";

export const usageSchema = z.object({
  /** Cached tokens included. */
  input_tokens: z.number(),
  cached_input_tokens: z.number(),
  fresh_input_tokens: z.number(),
  output_tokens: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

/** The usage of several turns. */
export const usageTotalSchema = usageSchema.extend({
  partial: z.literal(true).optional().describe("A reviewer reported no tokens, so more were used."),
});
export type UsageTotal = z.infer<typeof usageTotalSchema>;

export const usageOf = (input: number, cached: number, output: number): Usage => ({
  input_tokens: input,
  cached_input_tokens: cached,
  fresh_input_tokens: Math.max(0, input - cached),
  output_tokens: output,
});

/** Null where nothing was reported: an unknown cost is not a cost of zero. */
export function sumUsage(parts: readonly (Usage | null)[]): Usage | null {
  const known = parts.filter((part) => part !== null);
  if (known.length === 0) return null;
  const sum = (key: keyof Usage): number => known.reduce((total, part) => total + part[key], 0);
  return usageOf(sum("input_tokens"), sum("cached_input_tokens"), sum("output_tokens"));
}
