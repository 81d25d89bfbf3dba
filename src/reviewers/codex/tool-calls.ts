// Stdout leaves out each command that the sandbox refused or could not start, so these are read from the rollout.
import { parseJson } from "../../text/json.ts";
import { at, numberAt, textAt } from "../common/json.ts";

const COMPLAINT = /^(bwrap: |sandbox-exec: |windows sandbox( failed)?: )/;

/** A command that never started prints nothing else, unlike one that shows a file which mentions bwrap. */
export function sandboxComplaint(output: string): string | null {
  const lines = output
    .split(/\r?\n/)
    .filter((line) => line.trim() !== "" && !/^warning: /i.test(line));
  return lines.every((line) => COMPLAINT.test(line)) ? (lines[0] ?? null) : null;
}

/** The shell commands in a call: its `cmd` argument, or each literal one in the code for the `exec` tool. */
export function commandsIn(call: unknown): string[] {
  const direct = textAt(parseJson(textAt(call, "arguments") ?? ""), "cmd");
  if (direct !== null) return [direct];
  const literals = (textAt(call, "input") ?? "").matchAll(
    /\bcmd"?\s*:\s*("(?:[^"\\\n]|\\.){1,4000}")/g,
  );
  return Array.from(literals, ([, literal = ""]) => textAt(parseJson(literal))).filter(
    (command) => command !== null,
  );
}

/** A result is a header and the output. Code may print that output bare, or within the JSON that it got. */
export function complaintsIn(result: unknown): string[] {
  const output = at(result, "output");
  const parts: unknown[] = Array.isArray(output) ? output : [output];
  return parts
    .map((part) => textAt(part) ?? textAt(part, "text") ?? "")
    .filter((text) => !/^Process exited with code 0$/m.test(text))
    .flatMap((text) => {
      const body = text.replace(/^[^]{0,300}?^Output:\n/m, "");
      const printed = parseJson(body);
      const results: unknown[] = Array.isArray(printed) ? printed : [printed];
      return results.map((one) =>
        numberAt(one, "exit_code") === 0 ? "" : (textAt(one, "output") ?? body),
      );
    })
    .map(sandboxComplaint)
    .filter((complaint) => complaint !== null);
}
