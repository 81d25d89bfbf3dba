// Reads the events of `gemini --output-format stream-json`.

import { type Usage, usageOf } from "../../api/usage.ts";
import {
  asCount,
  type Fields,
  asFields,
  parseEvents,
  asSessionId,
  asText,
} from "../common/events.ts";
import type { RawOutput, Turn, TurnOutcome } from "../provider.ts";
import { diagnoseGemini } from "./failure.ts";

/** All that the model said after its last tool call. */
function finalText(events: readonly Fields[]): string {
  const lastWork = events.findLastIndex(
    ({ type }) => type === "tool_use" || type === "tool_result",
  );
  return events
    .slice(lastWork + 1)
    .filter(({ type, role }) => type === "message" && role === "assistant")
    .map(({ content }) => asText(content) ?? "")
    .join("");
}

/** A stream that was stopped for looping still closes with success. */
const isFatal = ({ type, severity, message }: Fields): boolean =>
  type === "error" &&
  (severity !== "warning" || /loop detected|stopping/i.test(asText(message) ?? ""));

/** Under `auto`, a small model routes the request first. The one that answered used more tokens. */
function answeringModel(stats: Fields, configured: string | null): string | null {
  const used = Object.entries(asFields(stats.models))
    .map(([name, model]) => ({ name, tokens: asCount(asFields(model).total_tokens) ?? 0 }))
    .filter(({ tokens }) => tokens > 0);
  if (used.some(({ name }) => name === configured)) return configured;
  return used.toSorted((a, b) => a.tokens - b.tokens).at(-1)?.name ?? configured;
}

function usageIn(stats: Fields): Usage | null {
  const input = asCount(stats.input_tokens) ?? 0;
  // Thinking is billed as output, but shows in the total alone.
  const output = Math.max(
    asCount(stats.output_tokens) ?? 0,
    (asCount(stats.total_tokens) ?? 0) - input,
  );
  return input + output === 0 ? null : usageOf(input, asCount(stats.cached) ?? 0, output);
}

export function readGemini(turn: Turn, output: RawOutput, mayCompress: boolean): TurnOutcome {
  const stream = parseEvents(output.stdout, ["message", "tool_use", "tool_result"]);
  const { events, result, damaged } = stream;
  const init = events.find((event) => event.type === "init");
  const session = asSessionId(init?.session_id) ?? turn.session;
  const text = finalText(events);
  const completed =
    result?.status === "success" && !output.exitCode && !damaged && !events.some(isFatal);
  const diagnosis =
    completed && text.trim() !== "" ? null : diagnoseGemini(stream, output, turn.folder);
  const stats = asFields(result?.stats);
  const notices = events.filter((event) => event.type === "error" && !isFatal(event));
  return {
    message: diagnosis === null ? text : null,
    failure: diagnosis?.failure ?? null,
    retryInNewSession: turn.session !== null && diagnosis?.sessionIsSpent === true,
    session,
    compacted: turn.session !== null && (mayCompress || session !== turn.session),
    model: answeringModel(stats, asText(init?.model) ?? turn.config.gemini_model),
    effort: null,
    usage: usageIn(stats),
    // It has no tools, so these are attempts.
    commands: events
      .filter(({ type }) => type === "tool_use")
      .flatMap((event) => asText(event.tool_name) ?? []),
    warnings: notices.map(
      ({ message }) => `Gemini CLI: ${asText(message) ?? "a warning without text"}`,
    ),
    quota: null,
    memo: turn.memo,
    finished: result !== null,
  };
}
