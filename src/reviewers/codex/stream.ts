// Reads the JSON lines that `codex exec --json` prints. Events of unknown types are ignored.
import { parseJson } from "../../text/json.ts";
import { at, numberAt, textAt } from "../common/json.ts";
import type { Totals } from "./notes.ts";
import { sandboxComplaint } from "./tool-calls.ts";
import { totalsIn } from "./usage.ts";

export interface Stream {
  session: string | null;
  end: "completed" | "failed" | null;
  /** The last message, unless work followed it. It is an answer only where `end` is `completed`. */
  message: string | null;
  error: string | null;
  /** Whether the model produced anything. */
  answered: boolean;
  totals: Totals | null;
  commands: string[];
  /** What the sandbox said for commands that could not start. */
  complaints: string[];
  /** Lines like those that commands printed and succeeded, and which so came from a file. */
  quoted: string[];
  notices: string[];
}

const WORK = new Set([
  "command_execution",
  "file_change",
  "mcp_tool_call",
  "collab_tool_call",
  "web_search",
]);
const SHELL_WRAPPER = /^\S*\/(?:ba|z|da)?sh -l?c (?:'([^']*)'|([^\s'"]+))$/;

function commandOf(item: unknown): string {
  const command = textAt(item, "command") ?? "";
  const [, quoted, bare] = SHELL_WRAPPER.exec(command) ?? [];
  return quoted ?? bare ?? command;
}

function readItem(stream: Stream, item: unknown, completed: boolean, seen: Set<unknown>): void {
  const type = textAt(item, "type") ?? "";
  if (type === "error") stream.notices.push(textAt(item, "message") ?? "");
  else if (type === "agent_message") stream.message = completed ? textAt(item, "text") : null;
  else if (WORK.has(type)) stream.message = null;
  if (type === "agent_message" || WORK.has(type)) {
    Object.assign(stream, { answered: true, end: stream.end === "failed" ? "failed" : null });
  }
  if (type !== "command_execution") return;
  if (!seen.has(at(item, "id"))) stream.commands.push(commandOf(item));
  seen.add(at(item, "id") ?? item);
  const complaint = completed ? sandboxComplaint(textAt(item, "aggregated_output") ?? "") : null;
  if (complaint !== null) {
    stream[numberAt(item, "exit_code") === 0 ? "quoted" : "complaints"].push(complaint);
  }
}

export function readStream(stdout: string): Stream {
  const stream: Stream = {
    session: null,
    end: null,
    message: null,
    error: null,
    answered: false,
    totals: null,
    commands: [],
    complaints: [],
    quoted: [],
    notices: [],
  };
  const seen = new Set<unknown>();
  for (const line of stdout.split("\n")) {
    const event = parseJson(line);
    const type = textAt(event, "type");
    // A damaged event may have been the message that took back the one before it.
    if (event === undefined && line.trimStart().startsWith("{")) stream.message = null;
    else if (type === "thread.started") stream.session = textAt(event, "thread_id");
    else if (type === "turn.started") {
      Object.assign(stream, { end: null, message: null, error: null });
    } else if (type?.startsWith("item.")) {
      readItem(stream, at(event, "item"), type === "item.completed", seen);
    } else if (type === "error") stream.error = textAt(event, "message");
    else if (type === "turn.failed") {
      Object.assign(stream, {
        end: "failed",
        error: textAt(event, "error", "message") ?? stream.error,
      });
    } else if (type === "turn.completed") {
      Object.assign(stream, {
        end: stream.end ?? "completed",
        totals: totalsIn(at(event, "usage")),
      });
    }
  }
  return stream;
}

export function activity(line: string): string | null {
  const event = parseJson(line);
  switch (`${textAt(event, "type")} ${textAt(event, "item", "type") ?? ""}`.trim()) {
    case "turn.started":
      return "reading the subject";
    case "item.started command_execution":
      return `running ${commandOf(at(event, "item"))
        .replaceAll(/[\s\p{C}]+/gu, " ")
        .slice(0, 80)}`;
    case "item.completed command_execution":
    case "item.completed reasoning":
      return "thinking";
    case "item.completed agent_message":
      return "writing";
    default:
      return null;
  }
}
