// Runs the commands of the README and the guides, and compares what they print with the pages.
// `npm run docs:guides` writes today's output into the pages.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { repositoryRoot } from "../support/sandbox.ts";
import { SCENES } from "./scenes.ts";
import { isShownBy, played } from "./transcript.ts";

const isRefresh = process.env.npm_lifecycle_event === "docs:guides";
const skip = process.platform === "win32";
const guides = readdirSync(join(repositoryRoot, "docs/guides"));
const pages = ["README.md", ...guides.map((name) => `docs/guides/${name}`)];
const read = (page) => readFileSync(join(repositoryRoot, page), "utf8");

for (const page of pages) {
  test(`${page} shows what its commands print`, { skip }, async (t) => {
    const text = read(page);
    assert.match(text, /^```console\n\$ /m);
    const fresh = await played(text, await SCENES[page](t));
    if (isRefresh) writeFileSync(join(repositoryRoot, page), fresh);
    else assert.equal(text, fresh, `${page} is stale: run \`npm run docs:guides\``);
  });
}

test("a page may differ in ids and times, and leave out lines only where it says so", () => {
  const output = "9c48a46b  2026-03-01  2 open in 0.4 s\nF1\nF2\n";
  assert.ok(isShownBy(output, "01d2e3f4  2027-11-30  2 open in 1 min 12 s\n…\nF2\n"));
  assert.ok(!isShownBy(output, output.replace("2 open", "1 open")));
  assert.ok(!isShownBy(output, output.replace("F2\n", "")));
  assert.ok(!isShownBy(output, "…\nF3\n"));
});

test("the README and the guides can be read in one sitting", () => {
  const words = pages.flatMap((page) => read(page).match(/\S+/g));
  assert.ok(words.length < 4000, `${words.length} words`);
});
