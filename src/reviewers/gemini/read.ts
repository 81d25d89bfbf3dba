// Reads the events of `gemini --output-format stream-json`.

import { type Usage, usageOf } from "../../api/usage.ts";
import {
  countOf,
  type Fields,
  fieldsOf,
  parseEvents,
  sessionOf,
  textOf,
} from "../common/events.ts";
import type { RawOutput, Turn, TurnOutcome } from "../provider.ts";
import { diagnoseGemini } from "./failure.ts";

const finalText = (events: readonly Fields[]): string =>
  events
    .slice(events.findLastIndex(({ type }) => type === "tool_use" || type === "tool_result") + 1)
    .map(({ type, role, content }) =>
      type === "message" && role === "assistant" ? (textOf(content) ?? "") : "",
    )
    .join("");

/** A stream that was stopped for looping still closes with success. */
const isFatal = ({ type, severity, message }: Fields): boolean =>
  type === "error" &&
  (severity !== "warning" || /loop detected|stopping/i.test(textOf(message) ?? ""));

/** Under `auto` a small model routes the request first. The one that answered also read the system prompt. */
function answeringModel(stats: Fields, configured: string | null): string | null {
  const tokens = (entry: [string, unknown]): number =>
    countOf(fieldsOf(entry[1]).total_tokens) ?? 0;
  const used = Object.entries(fieldsOf(stats.models)).filter((entry) => tokens(entry) > 0);
  if (used.some(([name]) => name === configured)) return configured;
  return used.toSorted((a, b) => tokens(a) - tokens(b)).at(-1)?.[0] ?? configured;
}

function usageIn(stats: Fields): Usage | null {
  const input = countOf(stats.input_tokens) ?? 0;
  // Thinking is billed as output, but shows in the total alone.
  const output = Math.max(
    countOf(stats.output_tokens) ?? 0,
    (countOf(stats.total_tokens) ?? 0) - input,
  );
  return input + output === 0 ? null : usageOf(input, countOf(stats.cached) ?? 0, output);
}

export function readGemini(turn: Turn, output: RawOutput, mayCompress: boolean): TurnOutcome {
  const stream = parseEvents(output.stdout, ["message", "tool_use", "tool_result"]);
  const { events, result, damaged } = stream;
  const init = events.find((event) => event.type === "init");
  const session = sessionOf(init?.session_id) ?? turn.session;
  const text = finalText(events);
  const completed =
    result?.status === "success" && !output.exitCode && !damaged && !events.some(isFatal);
  const diagnosis = completed && text.trim() !== "" ? null : diagnoseGemini(stream, output);
  const stats = fieldsOf(result?.stats);
  const notices = events.filter((event) => event.type === "error" && !isFatal(event));
  return {
    message: diagnosis === null ? text : null,
    failure: diagnosis?.failure ?? null,
    retryInNewSession: turn.session !== null && diagnosis?.sessionIsSpent === true,
    session,
    compacted: turn.session !== null && (mayCompress || session !== turn.session),
    model: answeringModel(stats, textOf(init?.model) ?? turn.config.gemini_model),
    effort: null,
    usage: usageIn(stats),
    // It has no tools, so these are attempts.
    commands: events.flatMap((event) =>
      event.type === "tool_use" ? (textOf(event.tool_name) ?? []) : [],
    ),
    warnings: notices.map(
      ({ message }) => `Gemini CLI: ${textOf(message) ?? "a warning without text"}`,
    ),
    quota: null,
    memo: turn.memo,
    finished: result !== null,
  };
}
