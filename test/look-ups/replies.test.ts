import assert from "node:assert/strict";
import { test } from "node:test";
import { LOOK_UP_LIMITS } from "../../src/api/look-up.ts";
import { githubToken, numbered } from "../subject/support.ts";
import { createProject, filler } from "./support.ts";

async function projectWith(t, files) {
  const box = createProject(t);
  box.commit(files);
  box.write({ "change.js": "1\n" });
  return { ...box, ...(await box.open()) };
}

const lineNumbers = (text) => [...text.matchAll(/^(\d+): /gm)].map(([, number]) => Number(number));

test("a search shows more lines around few matches than around many", async (t) => {
  const { ask } = await projectWith(t, { "src/long.js": numbered(3000) });
  const few = await ask({ search: "line 1500", file: "src" });
  assert.deepEqual(few.summaries, ['"line 1500" in src/: 1 match in 1 file']);
  assert.deepEqual([lineNumbers(few.text)[0], lineNumbers(few.text).at(-1)], [1492, 1524]);
  const many = await ask({ search: "line 1" });
  assert.match(many.text, /1111 matches in 1 file\n--- src\/long.js\n1: line 1\n10: line 10\n/);
  assert.match(many.text, /Not shown: 1051 matches in 1 file.*\n- src\/long.js: 1051/);
});

test("a search that stops says so, shows code before tests and documents, and does not hide a rare word", async (t) => {
  const files = { ...filler(), "a.md": "common\n", "a.test.js": "common\n", "z/last.md": "rare\n" };
  for (let at = 0; at < 300; at++) files[`src/${at}.js`] = "common\n";
  const { ask } = await projectWith(t, files);
  const { summaries, text, files: shown } = await ask({ search: "common" }, { search: "rare" });
  assert.deepEqual(summaries, [
    '"common": at least 30 matches in 30 files',
    '"rare": 1 match in 1 file',
  ]);
  assert.match(text, /The search stopped at 30 files/);
  assert.deepEqual(
    shown.filter((name) => !name.startsWith("src/")),
    ["z/last.md"],
  );
});

test("requests share the room fairly, and a cut says how to get the rest", async (t) => {
  const files = { "a.js": numbered(9000, "é"), "b.js": numbered(9000, "é"), "c.js": "short\n" };
  const { ask, read } = await projectWith(t, files);
  const { text } = await ask({ file: "a.js" }, { file: "b.js" }, { file: "c.js" });
  assert.ok(Buffer.byteLength(text) <= LOOK_UP_LIMITS.bytes);
  assert.ok(Buffer.byteLength(text) > LOOK_UP_LIMITS.bytes * 0.97);
  const [first, second] = [...text.matchAll(/ask from (\d+) to 9000/g)].map(([, n]) => Number(n));
  assert.ok(Math.abs(first - second) < 10);
  assert.match(text, new RegExp(`^${first - 1}: é ${first - 1}\nCut`, "m"));
  assert.match(text, /1: short\n$/);
  assert.equal(lineNumbers(await read("a.js", { from: first }))[0], first);
});

test("a path is understood however a model writes it", async (t) => {
  const { read, at } = await projectWith(t, { "src/pay/Refund.js": numbered(9) });
  const expected = "[1] src/pay/Refund.js: lines 2-3 of 9\n2: line 2\n3: line 3\n";
  for (const name of [
    "./src/pay/Refund.js",
    "/src/pay/Refund.js",
    "b/src/pay/Refund.js",
    "src\\pay\\Refund.js",
    " `pay/refund.js` ",
    at("src/pay/Refund.js"),
  ]) {
    assert.equal(await read(name, { from: 2, to: 3 }), expected, name);
  }
  assert.equal(await read("Refund.js:2-3"), expected);
  assert.equal(await read("Refund.js", { from: 3, to: 2 }), expected);
  assert.match(await read("Refund.js", { from: 50 }), /has only 9 lines/);
});

test("a file that is not found names near ones, and a folder lists what it holds", async (t) => {
  const files = { "src/refund.ts": "1", "src/a/index.ts": "1", "src/b/index.ts": "1" };
  const { read } = await projectWith(t, { ...files, "src/refund.key": "1" });
  assert.match(await read("lib/refunds.js"), /not available\n.*\nDid you mean src\/refund.ts\?\n$/);
  assert.match(await read("index.ts"), /src\/a\/index.ts\?\n.*src\/b\/index.ts\?/);
  assert.equal(await read("src"), "[1] src/: 3 entries\n- src/a/\n- src/b/\n- src/refund.ts\n");
  assert.match(await read("src/**/index.ts"), /2 entries/);
});

test("an empty or surplus request is told of, and the others are answered", async (t) => {
  const { ask } = await projectWith(t, { "lib.js": "word\n" });
  const { text, summaries } = await ask(
    {},
    ...Array.from({ length: 12 }, () => ({ search: "word" })),
  );
  assert.match(text, /^Only the first 12 of 13 requests[^]*An empty request/);
  assert.equal(summaries.at(-1), '"word": 1 match in 1 file');
  assert.equal(summaries.length, 12);
});

test("a credential is redacted, and the user is warned", async (t) => {
  const { ask } = await projectWith(t, { "lib.js": `connect("${githubToken()}");\n` });
  const { text, warnings } = await ask({ search: "connect" }, { search: githubToken() });
  assert.match(text, /1: connect\("\[REDACTED[^]*no match/);
  assert.ok(!text.includes(githubToken()));
  assert.match(warnings.join(), /lib.js, line 1/);
});

test("a match in a very long line is shown with what stands around it", async (t) => {
  const { ask } = await projectWith(t, { "data.json": `${"a ".repeat(9000)}word b\n` });
  assert.match((await ask({ search: "word" })).text, /\n1: …(a ){40}word b.*cut from 18006/);
});
