import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { readAnswer } from "../../src/answer/read.ts";
import { readingSchema } from "../../src/answer/schema.ts";
import { approval, demand, objection } from "../support/answers.ts";
import { fuzzing } from "../support/fuzzing.ts";

const APPROVING = JSON.stringify(approval());
const titles = (message) => readAnswer(message).required_changes.map(({ title }) => title);

test("one object is clean, bare or in one fence, with only the two keys that it needs", () => {
  for (const message of [
    APPROVING,
    `\uFEFF\n\`\`\`json\r\n${APPROVING}\r\n\`\`\`\n`,
    '{"verdict":"APPROVED","required_changes":[]}',
  ]) {
    assert.deepEqual([readAnswer(message).verdict, readAnswer(message).defect], ["APPROVED", null]);
  }
});

test("no demand is lost, however it is written", () => {
  assert.deepEqual(
    titles('{"verdict":"CHANGES_NEEDED","required_changes":["Lock it",{"issue":"Leak"}]}'),
    ["Lock it", "Leak"],
  );
  assert.deepEqual(
    titles('{"required_changes":["First"],"required_changes":[],"verdict":"APPROVED"}'),
    ["First"],
  );
  assert.deepEqual(titles("Sure: {verdict: 'CHANGES_NEEDED', requiredChanges: ['Lock it',]}"), [
    "Lock it",
  ]);
  assert.deepEqual(titles(JSON.stringify(objection([demand("Cut off")])).slice(0, 90)), [
    "Cut off",
  ]);
});

test("doubt in a field that decides is no clean answer", () => {
  for (const fields of [
    { verdict: "approved" },
    { required_changes: null },
    { required_changes: "none" },
    { required_changes: [{}] },
    { requiredChanges: ["Lock it"] },
    { blockedBy: "No access" },
    { rulings: [{ id: "F1", ruling: "so-so" }] },
    { rulings: { F1: "upheld" } },
  ]) {
    assert.equal(
      readAnswer(JSON.stringify({ ...approval(), ...fields })).verdict,
      null,
      JSON.stringify(fields),
    );
  }
  assert.equal(
    readAnswer(APPROVING.replace("{", '{"\\u0076erdict":"CHANGES_NEEDED",')).verdict,
    null,
  );
});

test("nesting and length beyond the limits are refused without a crash", () => {
  assert.match(
    readAnswer(
      `{"verdict":"APPROVED","required_changes":[],"x":${"[".repeat(100_000)}${"]".repeat(100_000)}}`,
    ).defect,
    /nested/,
  );
  assert.match(
    readAnswer(JSON.stringify(approval({}, { critique: "x".repeat(600_000) }))).defect,
    /longer/,
  );
});

test("an approval that is cut short, or has any words around it, is none", async () => {
  const words = fc.string({ minLength: 1, unit: "grapheme" }).filter((text) => text.trim() !== "");
  const spoiled = fc.oneof(
    fc.nat(APPROVING.length - 1).map((length) => APPROVING.slice(0, length)),
    words.map((text) => text + APPROVING),
    words.map((text) => APPROVING + text),
    words.map((text) => `\`\`\`json\n${APPROVING}\n\`\`\`\n${text}`),
  );
  await fc.assert(
    fc.property(spoiled, (message) => readAnswer(message).verdict === null),
    fuzzing(1000),
  );
});

test("any message gives a reading that the journal can store, and only a real approval reads as one", async () => {
  const fields = fc.dictionary(
    fc.constantFrom(...Object.keys(approval()), "__proto__", "required_change"),
    fc.jsonValue(),
  );
  const objects = fields.map((overrides) => JSON.stringify({ ...approval(), ...overrides }));
  const edited = fc
    .tuple(
      objects,
      fc.nat(),
      fc.nat(6),
      fc.constantFrom("", '"', "{", "}", "[", "\\", ",", "\n", "```", "1e999"),
    )
    .map(
      ([text, at, cut, put]) =>
        text.slice(0, at % text.length) + put + text.slice((at % text.length) + cut),
    );
  await fc.assert(
    fc.property(fc.oneof(fc.string({ unit: "binary" }), objects, edited), (message) => {
      const reading = readAnswer(message);
      assert.deepEqual(readingSchema.parse(JSON.parse(JSON.stringify(reading))), reading);
      if (reading.verdict !== "APPROVED") return;
      assert.equal(JSON.parse(message).verdict, "APPROVED");
      assert.equal(reading.required_changes.length, JSON.parse(message).required_changes.length);
    }),
    fuzzing(2000),
  );
});

test("words under a key of the model's own are kept, and objections there are no clean answer", () => {
  const read = (fields) => readAnswer(JSON.stringify({ ...approval(), ...fields }));
  const [harmless, objecting] = [
    read({ summary: "Tidy." }),
    read({ blocking_issues: ["SQL injection"] }),
  ];
  assert.deepEqual([harmless.verdict, harmless.risks_identified], ["APPROVED", ["summary: Tidy."]]);
  assert.deepEqual(
    [objecting.verdict, objecting.risks_identified],
    [null, ['blocking_issues: ["SQL injection"]']],
  );
  assert.equal(
    read({ rulings: [{ id: "F1", ruling: "unresolved", reason: "Still racy." }] }).rulings[0]
      .ruling,
    "upheld",
  );
  assert.match(
    read({ rulings: [{ id: "F1", ruling: "meh", reason: "Still racy." }] }).risks_identified[0],
    /Still racy/,
  );
});

test("a flood of demands is bounded, and is no clean answer", () => {
  const flood = readAnswer(
    JSON.stringify(objection(Array.from({ length: 2000 }, (_, n) => `Point ${n}`))),
  );
  assert.deepEqual(
    [flood.required_changes.length, /more than 200/.test(flood.defect)],
    [200, true],
  );
});
