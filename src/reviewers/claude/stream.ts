// Reads the events of `claude --output-format stream-json`.

import { type Usage, usageOf } from "../../api/usage.ts";
import { isoTime } from "../common/cli.ts";
import { countOf, type Fields, fieldsOf, listOf, textOf } from "../common/events.ts";
import type { Quota } from "../provider.ts";

const blocksOf = (event: Fields): Fields[] => listOf(fieldsOf(event.message).content).map(fieldsOf);

/** Claude Code words its own errors as messages of this model. */
const modelOf = (event: Fields): string | null => textOf(fieldsOf(event.message).model);
const isFromModel = (event: Fields): boolean =>
  event.type === "assistant" && modelOf(event) !== "<synthetic>";

/**
 * All that the model said after its last tool call. The closing event repeats only the last piece, which is not the
 * whole of an answer that came in several blocks, or went on after the output limit.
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
    .map((block) => (block.type === "text" ? (textOf(block.text) ?? "") : ""))
    .join("");
}

export function toolCalls(event: Fields): string[] {
  const calls = isFromModel(event)
    ? blocksOf(event).filter((block) => block.type === "tool_use")
    : [];
  return calls.map(({ name, input }) => {
    const { file_path, pattern, path, glob } = fieldsOf(input);
    return [name, file_path, pattern, path, glob].flatMap((part) => textOf(part) ?? []).join(" ");
  });
}

export const answeringModel = (events: readonly Fields[]): string | null =>
  modelOf(events.findLast(isFromModel) ?? {}) ??
  textOf(events.find((event) => event.subtype === "init")?.model);

export const isCompaction = ({ type, subtype, status }: Fields): boolean =>
  type === "system" && (textOf(subtype)?.includes("compact") === true || status === "compacting");

/** The API counts tokens read from the cache, and those written to it, apart from the rest of the input. */
export function usageIn(result: Fields | null): Usage | null {
  const usage = fieldsOf(result?.usage);
  const cached = countOf(usage.cache_read_input_tokens) ?? 0;
  const input =
    (countOf(usage.input_tokens) ?? 0) + (countOf(usage.cache_creation_input_tokens) ?? 0) + cached;
  const output = countOf(usage.output_tokens) ?? 0;
  return input + output === 0 ? null : usageOf(input, cached, output);
}

/** Only a subscription login reports this. */
export function quotaIn(events: readonly Fields[]): Quota | null {
  const limit = fieldsOf(
    events.findLast((event) => event.type === "rate_limit_event")?.rate_limit_info,
  );
  // Paid extra use has a limit of its own, which says nothing about the subscription's quota.
  if (limit.rateLimitType === "overage" && limit.status !== "rejected") return null;
  const resetsAt = countOf(limit.resetsAt);
  // The server's own throttling also shows as a rejection, but has no time at which it ends.
  const isSpent = limit.status === "rejected" && resetsAt !== null;
  const share = isSpent ? 1 : countOf(limit.utilization);
  if (share === null) return null;
  return {
    used_percent: Math.round(Math.min(share, 1) * 100),
    resets_at: resetsAt ? isoTime(resetsAt * 1000) : null,
  };
}
