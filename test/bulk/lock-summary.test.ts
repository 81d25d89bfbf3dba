import assert from "node:assert/strict";
import { test } from "node:test";
import { readerFor } from "../../src/subject/bulk/locks/readers.ts";
import { summarize } from "../../src/subject/bulk/locks/summary.ts";
import { LOCK_FILES, npmLock, PAD } from "./lock-files.ts";

async function summaryOf(name, before, after) {
  const { readLock } = await readerFor(name)();
  return summarize(readLock(before), readLock(after));
}

for (const [kind, [name, write]] of Object.entries(LOCK_FILES)) {
  test(`${kind}: a new version, checksum, source or field shows, and new layout does not`, async () => {
    const changed = async (pad) =>
      (await summaryOf(name, write(PAD), write({ ...PAD, ...pad }))).text;
    assert.match(
      await changed({ version: "1.10.0", sum: "bbbb" }),
      /^updated pad v?1\.9\.0 -> v?1\.10\.0\n$/m,
    );
    assert.match(
      await changed({ sum: "bbbb" }),
      /^changed pad v?1\.9\.0; CHECKSUM.* CHANGED.*aaaa.* -> .*bbbb/,
    );
    assert.equal(await summaryOf(name, write(PAD), `${write(PAD)}\n\n`), null);
    if (kind === "Go") return;
    assert.match(await changed({ host: "other.example" }), /SOURCE .* -> .*other\.example/);
    assert.match(
      await changed({ host: "other.example", version: "2.0.0" }),
      /SOURCE .* -> .*other\.example/,
    );
    assert.match(await changed({ extra: "hasInstallScript" }), /\+hasInstallScript true/);
  });
}

const npmSummary = async (edit, before = npmLock()) => {
  const lock = JSON.parse(before);
  edit(lock.packages, lock);
  return summaryOf("package-lock.json", before, JSON.stringify(lock));
};

test("another package on the same host is another source, and a lost or weaker checksum is named", async () => {
  const pad = "node_modules/pad";
  const swapped = await npmSummary(
    (all) => (all[pad].resolved = "https://registry.example/bad/-/bad-1.9.0.tgz"),
  );
  assert.match(swapped.text, /SOURCE registry https:\/\/registry.example -> .*bad-1\.9\.0\.tgz/);
  assert.match((await npmSummary((all) => delete all[pad].integrity)).text, /checksum removed/);
  const weaker = npmLock({ version: "2.0.0" }).replace("sha512-aaaa", "sha1-bbbb");
  assert.match(
    (await summaryOf("package-lock.json", npmLock(), weaker)).text,
    /checksum sha512 -> sha1/,
  );
});

test("added and removed packages are listed, and a second copy must have the first one's checksum", async () => {
  const { text } = await npmSummary((all) => {
    all["node_modules/a/node_modules/pad"] = {
      ...all["node_modules/pad"],
      integrity: "sha512-bbbb",
    };
    all["node_modules/a\nremoved b"] = {
      version: "1.0.0",
      resolved: "git+ssh://other.example/a",
      bin: { ls: "x.js" },
    };
  });
  assert.match(text, /^added pad 1\.9\.0 at node_modules\/a\/node_modules\/pad; CHECKSUM CHANGED/m);
  assert.match(
    text,
    /^added .*; source git\+ssh:\/\/other.example\/a; checksum none; \+bin.ls x.js$/m,
  );
  assert.doesNotMatch(text, /^removed/m);
  assert.equal(
    (await npmSummary((all) => delete all["node_modules/pad"])).text,
    "removed pad 1.9.0\n",
  );
});

test("a change to the list that only npm 6 reads is shown", async () => {
  const edit = (_, lock) => (lock.dependencies.pad.resolved = "https://other.example/pad.tgz");
  const { text } = await npmSummary(edit, LOCK_FILES["npm 2"][1](PAD));
  assert.match(text, /\(for npm 6\) pad 1\.9\.0; source https:\/\/other.example\/pad.tgz/);
});

test("a very long summary drops dependency lists and says so, but keeps sources and scripts", async () => {
  const dependencies = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`needed-${at}`, "^1.0.0"]),
  );
  const { text, showsEveryField } = await npmSummary((all) => {
    for (let at = 0; at < 100; at++) {
      all[`node_modules/p${at}`] = { version: "1.0.0", dependencies, hasInstallScript: true };
    }
  });
  assert.equal(showsEveryField, false);
  assert.match(text, /For brevity/);
  assert.match(
    text,
    /^added p99 1\.0\.0; source not recorded; checksum none; \+hasInstallScript true$/m,
  );
});
