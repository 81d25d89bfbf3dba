import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { codex } from "../../src/reviewers/codex/provider.ts";
import { homeAt } from "../../src/store/home.ts";

const runs = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};
const turn = { folder: "/nonexistent", session: null, memo: {}, home: homeAt("/nonexistent") };
const read = (stdout) => codex.read(turn, { stdout, stderr: "", exitCode: 0 });
const item = (type, fields) =>
  JSON.stringify({ type: "item.completed", item: { type, ...fields } });
const COMPLETED = '{"type":"turn.completed"}';
const ANSWER = item("agent_message", { text: "answer" });

const types = [
  "thread.started",
  "turn.started",
  "turn.failed",
  "item.started",
  "item.completed",
  "error",
];
const anyItem = fc.record({
  type: fc.constantFrom("agent_message", "command_execution", "error"),
  text: fc.jsonValue(),
  command: fc.jsonValue(),
});
const anyEvent = fc.record({
  type: fc.constantFrom(...types),
  item: fc.oneof(anyItem, fc.jsonValue()),
  error: fc.jsonValue(),
});
const noise = fc.array(
  fc.oneof(
    fc.string(),
    fc.json(),
    fc.constant(ANSWER),
    anyEvent.map((event) => JSON.stringify(event)),
  ),
);

test("no stream crashes the reader, and none without a completed turn gives a message", async () => {
  await fc.assert(
    fc.property(noise, (lines) => {
      for (const line of lines) codex.activity(line);
      const { message, failure } = read(lines.join("\n"));
      assert.deepEqual([message, failure === null], [null, false]);
    }),
    runs,
  );
});

test("no cut-off stream gives a message, nor one in which work followed it", async () => {
  const whole = [ANSWER, COMPLETED].join("\n");
  for (let length = 0; length < whole.length; length++) {
    assert.equal(read(whole.slice(0, length)).message, null);
  }
  await fc.assert(
    fc.property(noise, (lines) => {
      assert.equal(
        read([...lines, ANSWER, item("command_execution", { command: "ls" }), COMPLETED].join("\n"))
          .message,
        null,
      );
    }),
    runs,
  );
});

test("unknown events change nothing", async () => {
  const unknown = fc.array(
    fc.oneof(
      fc.string().map((name) => JSON.stringify({ type: `new.${name}` })),
      fc.constant(item("new_kind", {})),
    ),
  );
  await fc.assert(
    fc.property(unknown, (lines) => {
      assert.equal(
        read([...lines, ANSWER, ...lines, COMPLETED, ...lines].join("\r\n")).message,
        "answer",
      );
    }),
    runs,
  );
});
