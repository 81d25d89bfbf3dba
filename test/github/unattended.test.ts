// Runs the recipe for a whole loop as it stands in docs/ci.md, with the real Claude Code.

import assert from "node:assert/strict";
import { chmodSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import test from "node:test";
import { start } from "../cli/rig.ts";
import { approval, objection, question } from "../support/answers.ts";
import { builtProgram, createSandbox, repositoryRoot, writeFiles } from "../support/sandbox.ts";
import { scriptCodex, scriptModel } from "../support/server.ts";

const page = readFileSync(join(repositoryRoot, "docs", "ci.md"), "utf8");
const recipe = /nobody watching[^]*?```sh\n([^]*?)```/.exec(page)[1];
const skip = process.platform === "win32";
const TASK = 'Cap each "refund" at $PAID';

/** `moves` are what Claude does after its first review. */
async function runLoop(t, answers, moves) {
  const sandbox = createSandbox(t);
  sandbox.commit({ "README.md": "Shop\n" });
  writeFiles(sandbox.home, {
    "bin/clonst": `#!/bin/sh\nexec "${process.execPath}" "${builtProgram}" "$@"\n`,
  });
  chmodSync(join(sandbox.home, "bin/clonst"), 0o755);
  const codex = await scriptCodex(sandbox, answers);

  let thread_id;
  const write = (content) => ({
    tool: "Write",
    input: { file_path: join(sandbox.project, "pay.js"), content },
  });
  const review = (input) => (request) => {
    thread_id ??= /"thread_id":\s*"([\w-]+)"/.exec(request.history)?.[1];
    return { tool: "mcp__clonst__clonst_review", input: { thread_id, ...input } };
  };
  const opening = [write("refund(amount * 2);\n"), review({ target: { scope: "uncommitted" } })];
  const script = [...opening, ...moves({ write, review }), { text: "Done." }];
  const claude = await scriptModel(sandbox, "claude", script);

  const env = {
    ...claude.env,
    PATH: [join(sandbox.home, "bin"), sandbox.env.PATH].join(delimiter),
  };
  const result = await start(sandbox, "sh", ["-c", recipe, "unattended.sh", TASK], { env });
  assert.ok(claude.requests[0].prompt.includes(TASK));
  return { ...result, rounds: codex.requests.length, movesLeft: script.length };
}

test("the loop fixes a finding and resubmits, up to consensus", { skip }, async (t) => {
  const { code, all, rounds } = await runLoop(
    t,
    [objection(["Doubled"]), approval({ F1: "resolved" })],
    ({ write, review }) => [
      write("refund(amount);\n"),
      review({ responses: [{ id: "F1", action: "fixed" }] }),
    ],
  );
  assert.deepEqual([code, rounds], [0, 2], all);
});

test("the loop stops at a question, before Claude can answer it", { skip }, async (t) => {
  const asking = objection(["Doubled"], {}, { questions: [question("Is a bonus meant?")] });
  const { code, all, movesLeft } = await runLoop(t, [asking], ({ review }) => [
    review({ decisions: [{ id: "Q1", answer: "Yes." }] }),
  ]);
  assert.deepEqual([code, movesLeft], [1, 2]);
  assert.match(all, /Waiting for an answer[^]*Is a bonus meant\?/);
});

test("the loop stops at a deadlock, before Claude can waive it", { skip }, async (t) => {
  const upheld = objection([], { F1: "upheld" });
  const rejection = (reason) => ({ responses: [{ id: "F1", action: "rejected", reason }] });
  const { code, all, movesLeft } = await runLoop(
    t,
    [objection(["Doubled"]), upheld, upheld],
    ({ review }) => [
      review(rejection("It is a promotion.")),
      review(rejection("Marketing asked for it.")),
      review({ decisions: [{ id: "F1", ruling: "waive", answer: "Fine." }] }),
    ],
  );
  assert.deepEqual([code, movesLeft], [1, 2]);
  assert.match(all, /Clonst review: Not approved · Deadlock[^]*ruling is needed on F1/);
});
