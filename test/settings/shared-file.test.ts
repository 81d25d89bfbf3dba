// Reading and extending the text of `.clonst.json`, and the schemas that editors check it with.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { Ajv } from "ajv";
import { jsonSchemas } from "../../scripts/json-schemas.ts";
import { withDecision } from "../../src/settings/shared/add-decision.ts";
import { readSharedLayer } from "../../src/settings/shared/layer.ts";

const DECISION = {
  id: "D2",
  point: 'Says "$&" \\ and é\non two lines',
  ruling: "waive" as const,
  answer: "codex",
  file: "src/a.js",
  quote: null,
  date: "2026-01-31",
};

const read = (text) => readSharedLayer(Buffer.from(text), ".clonst.json");

test("it reads as people save it", () => {
  const typed = `// Ours\r\n{ denyRead: 'private\\/', decisions: [{ id: "d2", point: "P", ruling: "Waive", file: "./src\\\\a.js", date: "31.1.2026" },], }`;
  for (const bytes of [Buffer.from(`\uFEFF${typed}`), Buffer.from(`\uFEFF${typed}`, "utf16le")]) {
    assert.partialDeepStrictEqual(read(bytes), {
      values: { deny_read: ["private/"] },
      decisions: [{ id: "D2", ruling: "waive", file: "src/a.js", date: null }],
    });
    assert.deepEqual(read(bytes).faults, []);
    assert.match(read(bytes).warnings.at(-1), /the date of the decision on line 2 is ignored/);
  }
});

test("a decision with a slip is ignored by its line, and the others stand", () => {
  const { file, ...withoutFile } = DECISION;
  const decisions = [
    { ...withoutFile, fiel: file },
    { ...DECISION, ruling: "skip" },
    "D3",
    DECISION,
  ];
  const layer = read(
    `{"decisions": [\n${decisions.map((each) => JSON.stringify(each)).join(",\n")}]}`,
  );
  assert.deepEqual(layer.decisions, [DECISION]);
  assert.deepEqual(layer.faults, []);
  assert.deepEqual(
    layer.warnings.map((warning) => /line (\d)/.exec(warning)[1]),
    ["2", "3", "4"],
  );
});

test("a misspelt key that a repository may not set is no fault, and a nested denial is", () => {
  assert.deepEqual(read('{"reviewer": "claude"}').faults, []);
  assert.equal(read('{"decisions": [{"deny_read": ["a/"]}]}').faults.length, 1);
});

test("adding a decision keeps every character that was there, and each comment on its line", () => {
  const texts = [
    "",
    "// Nothing yet",
    "{}",
    "{\n  // Nothing yet\n}\n",
    '{\r\n\t"exclude": ["a/"] // built, not written\r\n}\r\n',
    '{\n    "decisions": [ /* none, so far */ ],\n    "exclude": ["a/"],\n}',
    '{\n  "decisions": [\n    { "id": "D1", "point": "P" }, // agreed in May\n  ],\n}\n',
  ];
  for (const text of texts) {
    const edited = withDecision(text, DECISION);
    const layer = read(edited);
    assert.deepEqual([layer.faults, layer.warnings], [[], []], edited);
    assert.deepEqual(layer.decisions, [...read(text).decisions, DECISION]);
    const inOrder = Array.from(text.replaceAll(/\s/g, ""), (sign) => sign.replace(/\W/, "\\$&"));
    assert.match(edited, new RegExp(inOrder.join("[^]*?")));
  }
  assert.match(
    withDecision(texts[4], DECISION),
    /"a\/"\], \/\/ built, not written\r\n\t"decisions": \[\r\n\t\t\{/,
  );
});

test("the shipped schemas are current, and catch what Clonst would ignore", () => {
  const [config, shared] = jsonSchemas().map(({ path, fresh }) => {
    assert.equal(readFileSync(path, "utf8"), fresh, `${path} is stale: run \`npm run docs\``);
    return new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(fresh));
  });
  assert.ok(config({ $schema: "config.schema.json", reviewers: ["claude"] }));
  assert.ok(!config({ reviewer: ["claude"] }));
  assert.ok(shared(JSON.parse(withDecision('{"exclude": ["a/"]}', DECISION))));
  assert.ok(!shared({ reviewers: ["claude"] }));
  assert.ok(!shared({ decisions: [{ id: "D1" }] }));
});
