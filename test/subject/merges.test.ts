import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { changedSince } from "../../src/subject/changed-since.ts";
import { collect } from "../../src/subject/changes/collect.ts";
import { conversation } from "../hooks/rig.ts";
import { builtProgram } from "../support/sandbox.ts";
import { config, createReview, fingerprint, numbered } from "./support.ts";

const LONG = numbered(20);
const withLines = (lines) => LONG.replace(/line (\d+)/g, (line, at) => lines[at] ?? line);

/** `main` and the current branch `work` both edit shared.js, and disagree in clash.js. */
function diverged(t) {
  const box = createReview(t);
  box.commit({ "shared.js": LONG, "clash.js": LONG, "gone.js": "gone\n", "kept.js": "kept\n" });
  box.git("branch", "work");
  fs.rmSync(box.at("gone.js"));
  box.commit({
    "shared.js": withLines({ 2: "their edit" }),
    "clash.js": withLines({ 2: "their edit", 10: "theirs" }),
    "theirs.js": "theirs\n",
  });
  box.git("checkout", "-q", "work");
  box.commit({
    "shared.js": withLines({ 19: "our edit" }),
    "clash.js": withLines({ 10: "ours" }),
    "ours.js": "ours\n",
  });
  const stopAtConflict = (...command) => assert.throws(() => box.git(...command));
  const stage = (files) => {
    box.write(files);
    box.git("add", "-A");
  };
  async function changed(scope, ref?) {
    const request = { projectPath: null, cwd: box.project, pinned: null, config };
    const { changes } = await collect({ ...request, target: { scope, ref } });
    return changes.map(({ path }) => path);
  }
  return { ...box, stopAtConflict, stage, changed };
}

const RESOLVED = { "clash.js": withLines({ 2: "their edit", 10: "both" }) };
const changedLines = (text) => text.match(/^[-+].*/gm);

for (const command of [
  ["merge", "main"],
  ["cherry-pick", "main"],
  ["rebase", "main"],
  ["rebase", "--apply", "main"],
]) {
  test(`during git ${command.join(" ")}, only the resolution counts`, async (t) => {
    const box = diverged(t);
    box.stopAtConflict(...command);
    box.stage(RESOLVED);
    for (const scope of ["staged", "uncommitted"]) {
      const { paths, text, snapshot } = await box.take({ scope });
      assert.deepEqual(paths, ["clash.js"]);
      assert.deepEqual(changedLines(text), [
        command[0] === "rebase" ? "-theirs" : "-ours",
        "+both",
      ]);
      assert.deepEqual(await changedSince(snapshot), []);
    }
  });
}

test("whatever the merger adds, edits, deletes or drops during a merge counts", async (t) => {
  const box = diverged(t);
  box.stopAtConflict("merge", "main");
  box.git("checkout", "HEAD", "--", "shared.js", "gone.js");
  fs.rmSync(box.at("kept.js"));
  box.stage({ ...RESOLVED, "theirs.js": "theirs\nslipped in\n", "new.js": "new\n" });
  for (const scope of ["staged", "uncommitted"]) {
    const { paths, text, snapshot } = await box.take({ scope });
    assert.deepEqual(paths, ["clash.js", "gone.js", "kept.js", "new.js", "shared.js", "theirs.js"]);
    assert.match(text, /-their edit\n\+line 2\n/);
    assert.match(text, / theirs\n\+slipped in\n/);
    assert.deepEqual(await changedSince(snapshot), []);
  }
});

test("settling a conflict for our side is shown as what it does to theirs", async (t) => {
  const box = diverged(t);
  box.stopAtConflict("merge", "main");
  box.stage({ "clash.js": withLines({ 2: "their edit", 10: "ours" }) });
  assert.deepEqual(changedLines((await box.take({ scope: "staged" })).text), ["-theirs", "+ours"]);
});

test("a branch counts its own work, and the merged work that its base lacks", async (t) => {
  const box = diverged(t);
  box.git("branch", "release", "main~1");
  box.stopAtConflict("merge", "main");
  box.stage(RESOLVED);
  assert.deepEqual(await box.changed("branch"), ["clash.js", "ours.js", "shared.js"]);
  assert.deepEqual(await box.changed("branch", "release"), [
    "clash.js",
    "gone.js",
    "ours.js",
    "shared.js",
    "theirs.js",
  ]);
});

test("a clean octopus leaves nothing to review, also across renames", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": LONG, "b.js": numbered(20, "row") });
  for (const at of [2, 10]) {
    box.git("checkout", "-qb", `side${at}`, "main");
    box.commit({ "a.js": withLines({ [at]: "edit" }), [`new${at}.js`]: `${at}\n` });
  }
  box.git("checkout", "-qb", "renaming", "main");
  box.git("mv", "b.js", "moved.js");
  box.commit();
  box.git("checkout", "-q", "main");
  box.commit({ "a.js": withLines({ 19: "edit" }), "b.js": numbered(21, "row") });
  for (const sides of [["side2", "side10"], ["renaming"]]) {
    box.git("merge", "-q", "--no-commit", ...sides);
    for (const scope of ["staged", "uncommitted"]) {
      await assert.rejects(box.take({ scope }), { kind: "nothing_to_review" });
    }
    box.git("merge", "--abort");
  }
  box.git("checkout", "-q", "renaming");
  box.git("merge", "-q", "--no-commit", "main");
  await assert.rejects(box.take({ scope: "staged" }), { kind: "nothing_to_review" });
});

test("a merge that is committed between rounds keeps its subject", async (t) => {
  const box = diverged(t);
  box.stopAtConflict("merge", "main");
  box.stage(RESOLVED);
  const first = await box.take();
  box.commit();
  assert.equal((await box.take()).summary.subject_hash, first.summary.subject_hash);
});

test("a commit that a rebase has already made is not taken for incoming work", async (t) => {
  const box = diverged(t);
  box.stopAtConflict("rebase", "main");
  box.commit(RESOLVED);
  assert.deepEqual(await box.changed("uncommitted"), []);
});

test("during a merge, check and the Stop hook name only the merger's file", (t) => {
  const box = diverged(t);
  const hooks = conversation(box);
  hooks.start();
  box.stopAtConflict("merge", "main");
  box.stage(RESOLVED);
  const options = { cwd: box.project, env: box.env, encoding: "utf8" };
  const check = spawnSync(process.execPath, [builtProgram, "check", "--staged"], options);
  assert.equal(check.status, 1);
  for (const said of [check.stdout + check.stderr, hooks.stop()]) {
    assert.deepEqual([...new Set(said.match(/\w+\.js/g))], ["clash.js"]);
  }
});

test("a revert counts whole", async (t) => {
  const box = diverged(t);
  box.git("revert", "--no-commit", "HEAD");
  assert.deepEqual(await box.changed("staged"), ["clash.js", "ours.js", "shared.js"]);
});

test("reading a merge writes nothing and runs no merge driver", async (t) => {
  const box = diverged(t);
  box.stopAtConflict("merge", "main");
  box.stage(RESOLVED);
  const driver = join(box.home, "driver");
  fs.writeFileSync(driver, `#!/bin/sh\ntouch "${box.home}/ran"\n`, { mode: 0o755 });
  box.write({ ".git/info/attributes": "* merge=own diff=own\n" });
  for (const key of ["merge.own.driver", "diff.own.textconv"]) box.git("config", key, driver);
  const before = fingerprint(box.home);
  for (const scope of ["staged", "uncommitted", "branch"]) {
    assert.ok((await box.changed(scope)).includes("clash.js"));
  }
  assert.deepEqual(fingerprint(box.home), before);
});
