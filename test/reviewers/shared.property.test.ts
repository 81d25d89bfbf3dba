import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { readClaude } from "../../src/reviewers/claude/read.ts";
import { readGemini } from "../../src/reviewers/gemini/read.ts";
import { configSchema } from "../../src/settings/schema.ts";

const options = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};
const turn = { session: null, memo: {}, config: configSchema.parse({}) };
const STREAMS = {
  claude: {
    reader: readClaude,
    says: { type: "assistant", message: { content: [{ type: "text", text: "yes" }] } },
    closes: { type: "result", subtype: "success", is_error: false },
  },
  gemini: {
    reader: readGemini,
    says: { type: "message", role: "assistant", content: "yes" },
    closes: { type: "result", status: "success" },
  },
};
const field = fc.constantFrom(
  "message",
  "usage",
  "stats",
  "error",
  "errors",
  "result",
  "content",
  "rate_limit_info",
  "subtype",
);
const anyEvent = (...types) =>
  fc
    .tuple(fc.constantFrom(...types), fc.dictionary(field, fc.jsonValue()))
    .map(([type, rest]) => ({ ...rest, type }));
const lines = (events) => events.map((event) => JSON.stringify(event)).join("\n");

for (const [name, { reader, says, closes }] of Object.entries(STREAMS)) {
  const read = (stdout, stderr = "") => reader(turn, { stdout, stderr, exitCode: null }, null);

  test(`any output of ${name} gives either a message or a failure`, async () => {
    const known = anyEvent(
      "assistant",
      "message",
      "result",
      "error",
      "system",
      "rate_limit_event",
      "init",
    );
    const events = fc.array(fc.oneof(known, fc.jsonValue(), fc.constantFrom(says, closes)));
    const property = fc.property(events, fc.string(), (list, stderr) => {
      const { message, failure } = read(lines(list), stderr);
      assert.notEqual(message === null, failure === null);
    });
    await fc.assert(property, options);
  });

  test(`${name}'s unknown events change nothing, and a turn cut anywhere gives no message`, async () => {
    const property = fc.property(fc.array(anyEvent("novel")), fc.nat(), (unknown, cut) => {
      const whole = lines([...unknown, says, ...unknown, closes]);
      assert.equal(read(whole).message, "yes");
      assert.equal(read(whole.slice(0, cut % whole.length)).message, null);
      assert.equal(read(`${whole}\n${lines([says])}`).message, null);
    });
    await fc.assert(property, options);
  });
}
