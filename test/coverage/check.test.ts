import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import test from "node:test";
import { changedLogicFiles } from "../../src/coverage/changed-logic.ts";
import { checkCoverage } from "../../src/coverage/check.ts";
import { openBlobs } from "../../src/store/blobs.ts";
import { homeAt, makePrivateFolder } from "../../src/store/home.ts";
import { Journal } from "../../src/store/journal.ts";
import { touchReview } from "../../src/store/recent.ts";
import { config, createReview, numbered } from "../subject/support.ts";

const APPROVAL = {
  critique: "",
  rulings: [],
  required_changes: [],
  suggestions: [],
  risks_identified: [],
  questions: [],
  blocked_by: null,
  feedback: null,
  score: 9,
  verdict: "APPROVED",
  defect: null,
};
const DEMAND = {
  title: "Wrong",
  detail: "",
  severity: "major",
  line: null,
  quote: null,
  repeats: null,
  anchored: null,
  excerpt: null,
};
const TURN = {
  seat: "codex",
  reviewer: "codex",
  vendor: null,
  purpose: "review",
  sent: "whole",
  session: null,
  project_path: null,
  deadline: 0,
};
const END = {
  failure: null,
  retry_in_new_session: false,
  session: null,
  compacted: false,
  model: null,
  effort: null,
  usage: null,
  commands: [],
  warnings: [],
  quota: null,
  memo: {},
  recovered: false,
};
const START = {
  retry: false,
  plan_blob: null,
  language: null,
  panel: ["codex"],
  asked: ["codex"],
  checkpoint_every: 5,
  warnings: [],
};

function setUp(t) {
  const box = createReview(t);
  const home = homeAt(box.clonstHome);
  makePrivateFolder(home.logs);
  box.commit({ "a.js": numbered(5), "b.js": "b\n" });

  /** Opens a review, and returns a function that journals a round on what is now on disk. */
  function open(target: object = { scope: "uncommitted" }) {
    const id = randomUUID();
    const [journal, blobs] = [new Journal(home, id), openBlobs(home, id)];
    journal.append({
      type: "opened",
      thread_id: id,
      report_id: id,
      author: null,
      folder: box.project,
      adopted_at_round: null,
    });
    let [previous, round] = [null, 0];
    return async (answer = {}) => {
      const { snapshot, summary } = await box.take(target, { blobs, previous });
      [previous, round] = [snapshot, round + 1];
      blobs.save();
      journal.append(
        { type: "round_started", ...START, round, inputs: summary.key, snapshot: summary },
        { type: "turn_started", ...TURN, turn: round },
        { type: "turn_finished", ...END, turn: round, reading: { ...APPROVAL, ...answer } },
        { type: "round_finished", seconds: 1, changed_since: [] },
      );
      touchReview(home, journal.review);
    };
  }
  const check = (target = { scope: "uncommitted" }) => checkCoverage({ home, cwd: box.project, target, config });
  const failing = async (target?) =>
    (await check(target)).uncovered.map(({ file, reason }) => `${file}: ${reason}`).join();
  return { ...box, open, check, failing };
}

const objection = (file) => ({ verdict: "CHANGES_NEEDED", required_changes: [{ ...DEMAND, file }] });

test("no change succeeds, and omitted files and those without logic are only listed", async (t) => {
  const box = setUp(t);
  assert.deepEqual(await box.check(), { covered: [], uncovered: [], exempt: [] });
  box.write({ "README.md": "r\n", ".env": "A=b\n", "big.js": numbered(90_000) });
  assert.deepEqual(
    (await box.check()).exempt.map(({ file }) => file),
    [".env", "README.md"],
  );
  assert.equal(await box.failing(), "big.js: not reviewed");
  assert.deepEqual(
    (await changedLogicFiles(box.project, config)).map(({ path }) => path),
    ["big.js"],
  );
});

test("an approval outlives line ends and a commit, but not an edit or a new mode", async (t) => {
  const box = setUp(t);
  fs.renameSync(box.at("a.js"), box.at("moved.js"));
  box.write({ "b.js": "two\n" });
  await box.open()();
  box.write({ "b.js": "two\r\n" });
  assert.deepEqual((await box.check()).covered, ["a.js", "b.js", "moved.js"]);
  box.write({ "b.js": "three\n" });
  assert.equal(await box.failing(), "b.js: changed since it was approved");
  box.commit({ "b.js": "two\n" });
  assert.equal((await box.check({ scope: "commit" })).covered.length, 3);
  fs.chmodSync(box.at("b.js"), 0o755);
  assert.match(await box.failing(), /^b.js/);
});

test("steps chain, an unreviewed commit breaks the chain, and a whole file mends it", async (t) => {
  const box = setUp(t);
  box.git("checkout", "-qb", "work");
  for (const text of ["one\n", "two\n"]) {
    box.write({ "b.js": text });
    await box.open()();
    box.commit();
  }
  assert.equal(await box.failing({ scope: "branch" }), "");
  box.commit({ "b.js": "unseen\n" });
  box.write({ "b.js": "last\n" });
  await box.open()();
  assert.match(await box.failing({ scope: "branch" }), /only a later part/);
  await box.open({ scope: "files", paths: ["b.js"] })();
  assert.equal(await box.failing({ scope: "branch" }), "");
});

test("a fix is covered from a snapshot that was committed between rounds", async (t) => {
  const box = setUp(t);
  box.write({ "b.js": "wrong\n" });
  const round = box.open();
  await round(objection("b.js"));
  assert.match(await box.failing(), /F1 is open/);
  box.commit();
  box.write({ "b.js": "right\n" });
  await round({ rulings: [{ id: "F1", ruling: "resolved", reason: "" }] });
  assert.deepEqual((await box.check()).covered, ["b.js"]);
});

test("an open question covers nothing, and a later finding ends the approval of its file alone", async (t) => {
  const box = setUp(t);
  box.write({ "a.js": "one\n", "b.js": "two\n" });
  await box.open()({ questions: [{ question: "Round up?", why_now: "", options: [] }] });
  assert.match(await box.failing(), /a.js: review .* is not finished/);
  await box.open()();
  await box.open()(objection("b.js"));
  assert.deepEqual((await box.check()).covered, ["a.js"]);
  await box.open()(objection(null));
  assert.deepEqual((await box.check()).covered, []);
});
