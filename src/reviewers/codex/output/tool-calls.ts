// Stdout leaves out each command that the sandbox refused or could not start. The rollout has them.

import { parseJson } from "../../../text/json.ts";
import { at, numberAt, textAt } from "../../common/json.ts";

export interface CommandResult {
  /** Null where the result shows none. */
  exitCode: number | null;
  output: string;
}

const SHELL_TOOL = /\b(exec_command|shell_command|local_shell_call)\b|^shell$/;
const COMMAND_LITERAL = /\bcmd"?\s*:\s*("(?:[^"\\\n]|\\.){1,4000}")/g;
const HEADER = /^[^]{0,300}?^Output:\n/m;

/** Whether a call asks for the shell, directly or from code for the `exec` tool. */
export const callsShell = (call: unknown): boolean =>
  ["type", "name", "input"].some((field) => SHELL_TOOL.test(textAt(call, field) ?? ""));

/** The shell commands in a call: its `cmd` argument, or each literal one in its code. */
export function commandsIn(call: unknown): string[] {
  const direct = textAt(parseJson(textAt(call, "arguments") ?? ""), "cmd");
  if (direct !== null) return [direct];
  const literals = (textAt(call, "input") ?? "").matchAll(COMMAND_LITERAL);
  const commands = Array.from(literals, (literal) => textAt(parseJson(literal[1] ?? "")));
  return commands.filter((command) => command !== null);
}

/** A result is a header and the output. Code may print that output bare, or within its JSON. */
function resultsInText(text: string): CommandResult[] {
  const header = HEADER.exec(text)?.[0] ?? "";
  const body = text.slice(header.length);
  const exitCode = /^Process exited with code (\d+)$/m.exec(header)?.[1];
  if (exitCode !== undefined) return [{ exitCode: Number(exitCode), output: body }];
  return [parseJson(body)].flat().map((printed) => ({
    exitCode: numberAt(printed, "exit_code"),
    output: textAt(printed, "output") ?? body,
  }));
}

export function resultsIn(toolOutput: unknown): CommandResult[] {
  const parts = [at(toolOutput, "output")].flat();
  return parts.flatMap((part) => resultsInText(textAt(part) ?? textAt(part, "text") ?? ""));
}

/**
 * Whether a result shows that a command ran. A sandbox that fails can say anything, so only these
 * count: success, a search that found nothing, and a complaint from the shell or from a program
 * that one of the `commands` names.
 */
export function showsARun({ exitCode, output }: CommandResult, commands: string[]): boolean {
  if (exitCode === 0) return true;
  if (exitCode === 1 && output.trim() === "") return true;
  const programs = new Set(commands.flatMap(programsIn));
  const speakers = Array.from(output.matchAll(/^(?:\S*\/)?([\w.-]+) ?: /gm), (line) => line[1]);
  return speakers.some((name = "") => programs.has(name) || /^(ba|da|z)?sh$/.test(name));
}

/** The first word of each part of a command line. */
function programsIn(command: string): string[] {
  const starts = command.matchAll(/(?:^|[;&|(\n])\s*(?:\S*\/)?([\w.-]+)/g);
  return Array.from(starts, (start) => start[1] ?? "");
}
