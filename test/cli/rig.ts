// The built command line, with the real Codex on a scripted model.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { builtProgram, createSandbox } from "../support/sandbox.ts";
import { scriptCodex } from "../support/server.ts";

export const BEFORE = "export const refund = (amount) => amount;\n";
const FAULTY = "export const refund = (amount) => amount * 2;\n";
export const FIXED = "export const refund = (amount, paid) => Math.min(amount, paid);\n";
export const ESCAPE = "\u001B";
export const TOOL_WORDS =
  /clonst_(?!home)|thread_id|target\.|the target|project_path|the scope|the user|(this|the) call/i;

/** Never synchronous: the scripted model answers from this process. */
export function start(
  sandbox,
  program,
  args,
  { input = "", cwd = sandbox.project, env = {} }: any = {},
) {
  const child = spawn(program, args, { cwd, env: { ...sandbox.env, ...env } });
  child.stdin.on("error", () => {});
  if (input !== null) child.stdin.end(input);
  const read = (stream) => text(stream).catch(() => "");
  const done = Promise.all([once(child, "close"), read(child.stdout), read(child.stderr)]);
  return Object.assign(
    done.then(([[code], stdout, stderr]) => ({ code, stdout, stderr, all: stdout + stderr })),
    { child },
  );
}

/** A repository with one uncommitted edit. */
export async function cliRig(t, script = []) {
  const sandbox = createSandbox(t);
  const model = await scriptCodex(sandbox, script);
  sandbox.commit({ "src/pay.js": BEFORE });
  sandbox.write({ "src/pay.js": FAULTY });
  const clonst = (args, options?) =>
    start(sandbox, process.execPath, [builtProgram, ...args], options);
  async function json(args, options?) {
    const { code, stdout } = await clonst([...args, "--format", "json"], options);
    return { code, ...JSON.parse(stdout) };
  }
  return { sandbox, model, clonst, json };
}

/** The commands that the output offers, each as its arguments, with the blanks filled in. */
export const offered = (output) =>
  Array.from(output.matchAll(/^ {2}clonst (.+)$/gm), ([, line]) =>
    line
      .match(/(?:"[^"]*"|\S)+/g)
      .map((word) => word.replaceAll('"', "").replace("=your ", "=my ")),
  );
