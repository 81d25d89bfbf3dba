import assert from "node:assert/strict";
import test from "node:test";
import { commandsAfter } from "../../src/report/commands.ts";
import { approval, demand, lookUp, objection, question } from "../support/answers.ts";
import { failing, reviewRig } from "./rig.ts";

const target = { scope: "uncommitted" };
const code = (name) => Array.from({ length: 60 }, (_, n) => `${name}(${n}, "value");\n`).join("");
const partOf = ({ workFolder }) => Number(/part-(\d+)$/.exec(workFolder)[1]);

/** A change of one file for each part. */
function largeChange(t, { count = 3, ...config } = {}) {
  const rig = reviewRig(t, { max_subject_bytes: 1500, ...config });
  const names = "abcdefgh".slice(0, count).split("");
  rig.sandbox.commit();
  rig.sandbox.write(Object.fromEntries(names.map((name) => [`${name}.js`, code(name)])));

  /** `replies` holds the replies of some parts. The others approve. */
  async function round(request, replies = {}) {
    const before = rig.turns.length;
    const result = await rig.call(request, (turn) => replies[partOf(turn)]?.shift() ?? approval());
    const turns = rig.turns.slice(before);
    return { ...result, turns, asked: [...new Set(turns.map(partOf))].toSorted((a, b) => a - b) };
  }
  const edit = (name) => rig.sandbox.write({ [`${name}.js`]: `${code(name)}fixed();\n` });
  return { ...rig, round, edit };
}

test("without split, the refusal says what parts would cost, and spends nothing", async (t) => {
  const { kind, message, turns } = await largeChange(t).round({ target });
  assert.deepEqual([kind, turns], ["too_large", []]);
  assert.match(message, /3 parts and about [\d,]+ input tokens/);
});

test("more than 40 parts are refused, also with split", async (t) => {
  const { round, sandbox } = largeChange(t);
  sandbox.write({ "huge.js": code("h").repeat(60) });
  const { kind, message } = await round({ target, split: true });
  assert.deepEqual([kind, /limit is 40 parts/.test(message)], ["too_large", true]);
});

test("each part gets the goal and all names, and can look up another part with the project closed", async (t) => {
  const { round } = largeChange(t, { split_large_changes: true });
  const first = await round({ target, context: "The goal." }, { 1: [lookUp([{ file: "c.js" }])] });
  assert.deepEqual([first.consensus, first.asked, first.parts.length], [true, [1, 2, 3], 3]);
  const [opening, results] = first.turns.filter((turn) => partOf(turn) === 1);
  assert.match(opening.prompt, /The goal\.[^]*a\.js[^]*b\.js[^]*c\.js[^]*a\(59/);
  assert.doesNotMatch(opening.prompt, /c\(59/);
  assert.match(results.prompt, /c\(59/);
});

test("a later round asks only the parts that changed, looked up what changed, or have a finding", async (t) => {
  const { round, edit } = largeChange(t, { count: 4 });
  const finding = objection([demand("Race", { file: "d.js" })]);
  await round({ target, split: true }, { 1: [lookUp([{ file: "b.js" }])], 4: [finding] });

  edit("b");
  const second = await round({}, { 4: [objection([], { F1: "upheld" })] });
  assert.deepEqual([second.asked, second.consensus], [[1, 2, 4], false]);
  assert.match(second.turns.find((turn) => partOf(turn) === 1).prompt, /ELSEWHERE.*\n"b\.js"/);

  edit("d");
  const third = await round({}, { 4: [approval({ F1: "resolved" })] });
  assert.deepEqual([third.asked, third.consensus], [[4], true]);
  assert.deepEqual((await round({ context: "A new goal." })).asked, [1, 2, 3, 4]);
});

test("consensus needs every part, and after a failure the next call asks only for the rest", async (t) => {
  const { round } = largeChange(t);
  const first = await round({ target, split: true }, { 2: [failing("quota_exhausted")] });
  assert.deepEqual(
    [first.consensus, first.parts.map(({ error }) => error)],
    [false, [null, "quota_exhausted", null]],
  );
  assert.match(first.next_action, /ask only codex \(part 2\) again\./);
  const second = await round({});
  assert.deepEqual([second.round, second.asked, second.consensus], [1, [2], true]);
});

test("a reviewer that is out of quota is not tried for every remaining part", async (t) => {
  const { call, turns } = largeChange(t, { count: 8, parallel_parts: 1 });
  const result = await call({ target, split: true }, () =>
    turns.length === 1 ? approval() : failing("quota_exhausted"),
  );
  assert.equal(turns.length, 3);
  assert.equal(result.parts.filter(({ error }) => error === "quota_exhausted").length, 7);
});

test("no more parts run at once than parallel_parts allows", async (t) => {
  const { call } = largeChange(t, { count: 5, parallel_parts: 2 });
  const bothStarted = Promise.withResolvers();
  let running = 0;
  let most = 0;
  await call({ target, split: true }, async () => {
    most = Math.max(most, ++running);
    if (running === 2) setImmediate(() => bothStarted.resolve());
    await bothStarted.promise;
    running -= 1;
    return approval();
  });
  assert.equal(most, 2);
});

test("a finding whose part is gone must still be ruled on", async (t) => {
  const { round, sandbox } = largeChange(t);
  await round({ target, split: true }, { 3: [objection(["Race"])] });
  sandbox.git("clean", "-fq", "c.js");
  const second = await round({}, { 1: [approval({ F1: "resolved" })] });
  assert.deepEqual([second.asked, second.consensus], [[1], true]);
  assert.match(second.turns[0].prompt, /F1 .*Race/);
});

test("pasted text is split too", async (t) => {
  const { consensus, asked } = await largeChange(t).round({
    content: code("p").repeat(3),
    split: true,
  });
  assert.deepEqual([consensus, asked], [true, [1, 2, 3]]);
});

test("a part is asked again when a file that it looked up is renamed", async (t) => {
  const { round, sandbox } = largeChange(t);
  sandbox.write({ "zoo/helper.js": code("z") });
  sandbox.git("add", "zoo");
  sandbox.git("commit", "-qm", "Add a helper");
  const open = { target, split: true, project_path: sandbox.project };
  await round(open, { 3: [lookUp([{ file: "zoo/helper.js" }])] });

  sandbox.git("mv", "zoo/helper.js", "zoo/aide.js");
  const { turns } = await round({});
  assert.match(turns.find((turn) => partOf(turn) === 3).prompt, /ELSEWHERE[^]*"zoo\/helper\.js"/);
});

test("a part is asked again when pasted text that it looked up has changed", async (t) => {
  const { round } = largeChange(t);
  const content = code("p") + code("q") + code("r");
  await round({ content, split: true }, { 1: [lookUp([{ search: "r(59" }])] });
  assert.deepEqual((await round({ content: `${content}more();\n` })).asked, [1, 3]);
});

test("an edit to a hunk's heading in a patch file that is cut reaches its part", async (t) => {
  const { round, sandbox } = largeChange(t, { count: 0 });
  const patch = (line) => `${code("p")}${code("q")}${code("r")}@@ -${line},1 +${line},1 @@\n`;
  sandbox.write({ "fix.patch": patch(10) });
  await round({ target, split: true });

  sandbox.write({ "fix.patch": patch(77) });
  const { asked, turns } = await round({});
  assert.deepEqual(asked, [3]);
  assert.match(turns[0].prompt, /@@ -77,1/);
});

test("a demand made while asking outlives a round in which its part then failed", async (t) => {
  const { round, edit } = largeChange(t);
  const asking = lookUp([{ file: "a.js" }], { required_changes: [demand("Race")] });
  await round({ target, split: true }, { 2: [asking, failing("timeout")] });

  edit("c");
  const second = await round({});
  assert.deepEqual([second.round, second.required_changes], [2, ["F1 [major]: Race"]]);
  const third = await round({ changes_made: "Locked." }, { 2: [approval({ F1: "resolved" })] });
  assert.equal(third.consensus, true);
});

test("the part that asked a question hears the user's answer", async (t) => {
  const { round, edit } = largeChange(t);
  const asking = approval({}, { questions: [question("Round up or down?")] });
  await round({ target, split: true }, { 2: [asking], 3: [objection(["Race"])] });

  edit("c");
  const decisions = [{ id: "Q1", answer: "Always up." }];
  const second = await round({ decisions }, { 3: [objection([], { F1: "upheld" })] });
  assert.deepEqual(second.asked, [2, 3]);
  assert.match(second.turns.find((turn) => partOf(turn) === 2).prompt, /Always up\./);
  assert.deepEqual((await round({ changes_made: "Locked." })).asked, [3]);
});

test("a part that used its shell is asked again after any change, since it may have read that file", async (t) => {
  const { round, edit } = largeChange(t);
  const afterReading = { message: JSON.stringify(approval()), commands: ["grep -r total ."] };
  await round({ target, split: true }, { 1: [afterReading] });
  edit("c");
  assert.deepEqual((await round({})).asked, [1, 3]);
});

test("a doubt is recalled to the part that had it, and to no other", async (t) => {
  const { round } = largeChange(t);
  await round({ target, split: true }, { 2: [approval({}, { unchecked: ["May leak."] })] });
  const { turns } = await round({ context: "A new goal." });
  assert.deepEqual(turns.filter(({ prompt }) => prompt.includes("May leak.")).map(partOf), [2]);
});

test("the author is told what opening the project costs, and not to open it while a part is missing", async (t) => {
  const { round, review } = largeChange(t);
  const doubt = approval({}, { unchecked: ["May leak."] });
  const first = await round({ target, split: true }, { 1: [doubt], 2: [failing("timeout")] });
  assert.doesNotMatch(first.next_action, /project_path/);
  assert.match((await round({})).next_action, /project_path[^]*every part reviewed again/);
  assert.match(commandsAfter(review())[0].label, /reviews every part again/);
});

test("a part is told which of its findings concern code that another part holds", async (t) => {
  const { round } = largeChange(t);
  const findings = ["a.js", "c.js"].map((file) => demand(`Race in ${file}`, { file }));
  await round({ target, split: true }, { 1: [objection(findings)] });
  const { turns } = await round({ changes_made: "Locked." });
  assert.match(turns[0].prompt, /Race in a\.js\n\nF2 .*\n  another part holds its file/);
});

test("a part is asked again when a search of its own would now give another result", async (t) => {
  const { round, edit } = largeChange(t);
  const searches = (search) => [lookUp([{ search, file: "c.js" }]), approval()];
  await round({ target, split: true }, { 1: searches("fixed("), 2: searches("dropAll(") });
  edit("c");
  assert.deepEqual((await round({})).asked, [1, 3]);
});

test("a part is asked again, and told why, when a file that it read outside the subject changes", async (t) => {
  const { round, edit, sandbox } = largeChange(t);
  sandbox.write({ "api.txt": "one\n", "same.txt": "same\n" });
  const reads = (file) => [lookUp([{ file }]), approval()];
  await round(
    { target: { ...target, paths: ["*.js"] }, split: true, project_path: sandbox.project },
    { 1: reads("api.txt"), 2: reads("same.txt") },
  );
  sandbox.write({ "api.txt": "two\n" });
  edit("c");
  const { asked, turns } = await round({});
  assert.deepEqual(asked, [1, 3]);
  assert.match(turns.find((turn) => partOf(turn) === 1).prompt, /have changed[^]*"api\.txt"/);
  edit("b");
  assert.deepEqual((await round({})).asked, [2]);
});
