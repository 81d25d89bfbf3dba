import { parseEvents, asSessionId } from "../common/events.ts";
import { emptyResponse } from "../common/failures.ts";
import type { RawOutput, Turn, TurnOutcome } from "../provider.ts";
import { CLAUDE } from "./cli.ts";
import { diagnoseClaude, hasCompleted } from "./failure.ts";
import { answeringModel, finalText, isCompaction, quotaIn, toolCalls, usageIn } from "./stream.ts";

export function readClaude(turn: Turn, output: RawOutput, effort: string | null): TurnOutcome {
  const stream = parseEvents(output.stdout, ["assistant", "user"]);
  const { events, result } = stream;
  const session =
    asSessionId(events.find((event) => event.subtype === "init")?.session_id) ?? turn.session;
  const text = finalText(events);
  const diagnosis = hasCompleted(stream, output) ? null : diagnoseClaude(stream, output);
  const failure = diagnosis?.failure ?? (text.trim() === "" ? emptyResponse(CLAUDE.title) : null);
  return {
    message: failure === null ? text : null,
    failure,
    retryInNewSession: turn.session !== null && diagnosis?.sessionIsSpent === true,
    session,
    compacted: events.some(isCompaction) || (turn.session !== null && session !== turn.session),
    model: answeringModel(events) ?? turn.config.claude_model,
    effort,
    usage: usageIn(result),
    commands: events.flatMap(toolCalls),
    warnings: [],
    quota: quotaIn(events),
    memo: turn.memo,
    finished: result !== null,
  };
}
