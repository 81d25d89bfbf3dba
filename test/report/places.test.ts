import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as fc from "fast-check";
import { followLines } from "../../src/subject/quotes/follow-lines.ts";
import { demand, objection } from "../support/answers.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { reportRig } from "./rig.ts";
import { validRun } from "./sarif-schema.ts";

const text = (...lines) => `${lines.flat().join("\n")}\n`;
const FOUR = ["// one", "// two", "// three", "// four"];
const REFUND = ["function refund(amount) {", "  log(amount);", "  return amount * 2;", "}"];
const CHARGE = ["function charge(amount) {", "  check(amount);", "  return amount * 2;", "}"];
const doubled = demand("Doubled", { file: "pay.js", line: 3, quote: "return amount * 2;" });
const logged = demand("Logs money", { file: "pay.js", quote: "log(amount);" });
const upheld = objection([], { F1: "upheld" });

async function raised(t, { base = { "pay.js": text("// pay") } } = {}) {
  const rig = reportRig(t);
  rig.sandbox.commit(base);
  rig.sandbox.write({ "pay.js": text(REFUND) });
  await rig.round(objection([doubled], {}, { minor_defects: [logged] }));
  const places = async () =>
    validRun(await rig.report("sarif")).results.map(({ locations: [{ physicalLocation }] }) =>
      [physicalLocation.artifactLocation.uri, physicalLocation.region.startLine].join(":"),
    );
  return { ...rig, places };
}

test("after four lines are added above it, every door gives a finding's new line", async (t) => {
  const { sandbox, round, report, places, lastPrompt } = await raised(t);
  sandbox.write({ "pay.js": text(FOUR, REFUND) });
  const { stdout } = await round(upheld);
  assert.match(stdout, /F1 major · pay\.js:7\n[^]*> 7 \| {3}return amount \* 2;/);
  assert.match(lastPrompt(), /F1 .*pay\.js:7/);
  assert.deepEqual(await places(), ["pay.js:7", "pay.js:6"]);
  assert.match(JSON.parse(await report("json")).required_changes[0], /pay\.js:7/);
  assert.match(await report("markdown"), /### F1 · open · major · `pay\.js:7`/);
});

test("a finding follows a line that was edited and is still wrong, and a copy of it does not mislead", async (t) => {
  const { sandbox, round, places } = await raised(t);
  const edited = REFUND.toSpliced(2, 1, "  // Generous.", "  return amount * 3;");
  sandbox.write({ "pay.js": text(CHARGE, edited) });
  assert.match((await round(upheld)).stdout, /> +8 \| {3}return amount \* 3;/);
  sandbox.write({ "pay.js": text(FOUR, CHARGE, edited) });
  await round(upheld);
  assert.deepEqual(await places(), ["pay.js:12", "pay.js:10"]);
});

test("a finding follows a new file that is renamed", async (t) => {
  const { sandbox, round, places } = await raised(t, { base: { "other.js": "other();\n" } });
  rmSync(join(sandbox.project, "pay.js"));
  sandbox.write({ "money/refund.js": text(FOUR, REFUND) });
  await round(upheld);
  assert.deepEqual(await places(), ["money/refund.js:7", "money/refund.js:6"]);
});

test("a finding follows a tracked file that is renamed", async (t) => {
  const { sandbox, round, places } = await raised(t, {
    base: { "pay.js": text(REFUND).replace("* 2", "* 1") },
  });
  sandbox.git("mv", "pay.js", "refund.js");
  sandbox.write({ "refund.js": text("// one", REFUND) });
  await round(upheld);
  assert.deepEqual(await places(), ["refund.js:4", "refund.js:3"]);
});

test("a closed finding stays where it was, until it is opened again", async (t) => {
  const { sandbox, round, report, places } = await raised(t);
  sandbox.write({ "pay.js": text(FOUR, REFUND) });
  await round(objection(["Untested"], { F1: "resolved" }));
  assert.match(await report("markdown"), /### F1 · resolved · major · `pay\.js:3`/);
  sandbox.write({ "pay.js": text(FOUR, FOUR, REFUND) });
  await round(objection([], { F1: "upheld", F2: "resolved" }));
  assert.deepEqual(await places(), ["pay.js:11", "pay.js:10"]);
});

test("a finding on pasted text follows it", async (t) => {
  const { sandbox, round, clonst } = reportRig(t);
  sandbox.commit();
  await round(objection([demand("No backup", { quote: "Drop the column." })]));
  await clonst(["review", "-"], { input: text("Plan", "Drop the column.") });
  const { stdout } = await clonst(["review", "--continue", "-"], {
    input: text("Plan", FOUR, "Drop the column."),
  });
  assert.match(stdout, /F1 major · line 6/);
});

test("of two equal lines, the one that was quoted is followed", () => {
  const second = { start: 6, end: 7 };
  const earlier = [...CHARGE, ...REFUND];
  assert.equal(followLines(earlier, [...FOUR, ...earlier], second).start, 10);
  assert.equal(followLines(earlier, [...REFUND, ...CHARGE], second).start, 2);
  assert.equal(followLines(earlier, REFUND, second).start, 2);
});

test("wherever lines are added or removed, a line that stays is found", () => {
  const fates = fc.array(fc.record({ added: fc.nat(3), stays: fc.boolean() }), { minLength: 1 });
  const property = fc.property(fates, fc.nat(), (all, pick) => {
    const start = pick % all.length;
    const earlier = all.map((_, index) => `line ${index}`);
    const later = all.flatMap(({ added, stays }, index) => [
      ...Array(added).fill("added"),
      ...(stays || index === start ? [earlier[index]] : []),
    ]);
    const found = followLines(earlier, later, { start, end: start + 1 });
    assert.deepEqual(later.slice(found.start, found.end), [earlier[start]]);
  });
  fc.assert(property, fuzzing(300));
});
