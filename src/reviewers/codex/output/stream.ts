// Reads the JSON lines that `codex exec --json` prints. Events of unknown types are ignored.

import { parseJson } from "../../../text/json.ts";
import { at, numberAt, textAt } from "../../common/json.ts";
import type { Totals } from "../memo.ts";
import type { CommandResult } from "./tool-calls.ts";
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
  /** By the id of their item, which comes once as started and once as completed. */
  commands: Map<unknown, string>;
  results: CommandResult[];
  /** Whether a command or an edit reached the file system. */
  reachedFiles: boolean;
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

function readItem(stream: Stream, item: unknown, { completed }: { completed: boolean }): void {
  const type = textAt(item, "type") ?? "";
  if (type === "error") stream.notices.push(textAt(item, "message") ?? "");
  if (type !== "agent_message" && !WORK.has(type)) return;
  stream.answered = true;
  stream.message = type === "agent_message" && completed ? textAt(item, "text") : null;
  if (stream.end === "completed") stream.end = null;
  if (at(item, "status") === "completed" && ["command_execution", "file_change"].includes(type)) {
    stream.reachedFiles = true;
  }
  if (type !== "command_execution") return;
  stream.commands.set(at(item, "id") ?? item, commandOf(item));
  if (!completed) return;
  const output = textAt(item, "aggregated_output") ?? "";
  stream.results.push({ exitCode: numberAt(item, "exit_code"), output });
}

function readEvent(stream: Stream, event: unknown): void {
  const type = textAt(event, "type") ?? "";
  if (type.startsWith("item.")) {
    readItem(stream, at(event, "item"), { completed: type === "item.completed" });
  } else if (type === "thread.started") {
    stream.session = textAt(event, "thread_id");
  } else if (type === "turn.started") {
    stream.end = null;
    stream.message = null;
    stream.error = null;
  } else if (type === "error") {
    stream.error = textAt(event, "message");
  } else if (type === "turn.failed") {
    stream.end = "failed";
    stream.error = textAt(event, "error", "message") ?? stream.error;
  } else if (type === "turn.completed") {
    stream.end ??= "completed";
    stream.totals = totalsIn(at(event, "usage"));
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
    commands: new Map(),
    results: [],
    reachedFiles: false,
    notices: [],
  };
  for (const line of stdout.split("\n")) {
    const event = parseJson(line);
    // A damaged event may have been the message that took back the one before it.
    if (event === undefined && line.trimStart().startsWith("{")) stream.message = null;
    else readEvent(stream, event);
  }
  return stream;
}

export function activity(line: string): string | null {
  const event = parseJson(line);
  const itemType = textAt(event, "item", "type") ?? "";
  switch (`${textAt(event, "type")} ${itemType}`.trim()) {
    case "turn.started":
      return "reading the subject";
    case "item.started command_execution": {
      const command = commandOf(at(event, "item")).replaceAll(/[\s\p{C}]+/gu, " ");
      return `running ${command.slice(0, 80)}`;
    }
    case "item.completed command_execution":
    case "item.completed reasoning":
      return "thinking";
    case "item.completed agent_message":
      return "writing";
    default:
      return null;
  }
}
