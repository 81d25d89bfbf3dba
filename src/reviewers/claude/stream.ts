// Reads the events of `claude --output-format stream-json`.

import { type Usage, usageOf } from "../../api/usage.ts";
import { isoTime } from "../common/cli.ts";
import { asCount, type Fields, asFields, asList, asText } from "../common/events.ts";
import type { Quota } from "../provider.ts";

const blocksOf = (event: Fields): Fields[] => asList(asFields(event.message).content).map(asFields);

/** Claude Code words its own errors as messages of this model. */
const modelOf = (event: Fields): string | null => asText(asFields(event.message).model);
const isFromModel = (event: Fields): boolean =>
  event.type === "assistant" && modelOf(event) !== "<synthetic>";

/**
 * All that the model said after its last tool call. The closing event repeats only the last piece
 * of an answer that came in several blocks, or that went on after the output limit.
 */
export function finalText(events: readonly Fields[]): string {
  // Text may follow a call in the same message, and is then still older than the call's result.
  const isResult = (event: Fields): boolean =>
    blocksOf(event).some((block) => block.type === "tool_result");
  const blocks = events
    .slice(events.findLastIndex(isResult) + 1)
    .filter(isFromModel)
    .flatMap(blocksOf);
  return blocks
    .slice(blocks.findLastIndex((block) => block.type === "tool_use") + 1)
    .map((block) => (block.type === "text" ? (asText(block.text) ?? "") : ""))
    .join("");
}

export function toolCalls(event: Fields): string[] {
  if (!isFromModel(event)) return [];
  const calls = blocksOf(event).filter((block) => block.type === "tool_use");
  return calls.map(({ name, input }) => {
    const { file_path, pattern, path, glob } = asFields(input);
    return [name, file_path, pattern, path, glob].flatMap((part) => asText(part) ?? []).join(" ");
  });
}

export const answeringModel = (events: readonly Fields[]): string | null =>
  modelOf(events.findLast(isFromModel) ?? {}) ??
  asText(events.find((event) => event.subtype === "init")?.model);

export const isCompaction = ({ type, subtype, status }: Fields): boolean =>
  type === "system" && (asText(subtype)?.includes("compact") === true || status === "compacting");

/** The API counts the tokens that it read from its cache, or wrote to it, apart from the input. */
export function usageIn(result: Fields | null): Usage | null {
  const usage = asFields(result?.usage);
  const cached = asCount(usage.cache_read_input_tokens) ?? 0;
  const written = asCount(usage.cache_creation_input_tokens) ?? 0;
  const input = (asCount(usage.input_tokens) ?? 0) + written + cached;
  const output = asCount(usage.output_tokens) ?? 0;
  return input + output === 0 ? null : usageOf(input, cached, output);
}

/** Only a subscription login reports this. */
export function quotaIn(events: readonly Fields[]): Quota | null {
  const limit = asFields(
    events.findLast((event) => event.type === "rate_limit_event")?.rate_limit_info,
  );
  // Paid extra use has a limit of its own, which says nothing about the subscription's quota.
  if (limit.rateLimitType === "overage" && limit.status !== "rejected") return null;
  const resetsAt = asCount(limit.resetsAt);
  // The server's own throttling also shows as a rejection, but has no time at which it ends.
  const isSpent = limit.status === "rejected" && resetsAt !== null;
  const share = isSpent ? 1 : asCount(limit.utilization);
  if (share === null) return null;
  return {
    used_percent: Math.round(Math.min(share, 1) * 100),
    resets_at: resetsAt ? isoTime(resetsAt * 1000) : null,
  };
}
