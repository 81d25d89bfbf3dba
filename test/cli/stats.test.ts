import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { figuresOf } from "../../src/history/stats/figures.ts";
import { summaryOf } from "../../src/history/stats/summary.ts";
import * as built from "../report/reviews.ts";
import { reportRig } from "../report/rig.ts";
import { approval, demand, objection } from "../support/answers.ts";
import { repositoryRoot } from "../support/sandbox.ts";

test("stats and list over three reviews", async (t) => {
  const { sandbox, round, clonst } = reportRig(t);
  const json = async (...args) => JSON.parse((await clonst([...args, "--format", "json"])).stdout);
  assert.match((await clonst(["stats"])).stdout, /^There is no review in all projects/);
  sandbox.commit();
  sandbox.write({ "pay.js": "pay(amount * 2);\n" });
  const critical = demand("Pays twice\n\u001B[2J", { severity: "critical" });
  await round(objection([critical, "Slow", "Ugly"], {}, { minor_defects: [demand("Typo")] }));
  const before = await json("stats");
  sandbox.write({ "pay.js": "pay(amount);\n" });
  await round(approval({ F1: "resolved", F2: "withdrawn" }), "--waive", "F3=It can stay");
  // Two reviews of another project, by the first release, both long ago.
  const fixture = join(repositoryRoot, "test", "fixtures", "format-1");
  cpSync(join(fixture, "home", "logs"), join(sandbox.clonstHome, "logs"), { recursive: true });
  const old = JSON.parse(readFileSync(join(fixture, "results.json"), "utf8"));
  const journals = old.map(({ thread_id }) =>
    join(sandbox.clonstHome, "logs", `${thread_id}.jsonl`),
  );
  for (const path of journals) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(/"at":"\d{4}/g, '"at":"2020'));
  }

  await t.test(
    "findings are counted by severity and outcome, as the journals now stand",
    async () => {
      assert.deepEqual([before.findings.major.open, before.consensus], [2, 0]);
      const stats = await json("stats", "--project");
      assert.deepEqual(stats.findings, {
        critical: { total: 1, fixed: 1, withdrawn: 0, waived: 0, open: 0 },
        major: { total: 2, fixed: 0, withdrawn: 1, waived: 1, open: 0 },
      });
      assert.deepEqual([stats.reviews, stats.rounds, stats.rounds_to_consensus.median], [1, 2, 2]);
      assert.deepEqual([stats.minor_defects.open, stats.usage], [1, null]);
      const { stdout } = await clonst(["stats", "--since", "30d"]);
      assert.match(
        stdout,
        /^1 review in all projects since .*\n1 reached a consensus, in 2 rounds/,
      );
      assert.match(stdout, /^local +1 +2 [^]*^major +2 +0 +1 +1 +0$[^]* F1 +Pays twice <U\+001B>/m);
    },
  );

  await t.test("each reviewer has its time and tokens, in old journals too", async () => {
    const { reviews, reviewers, usage } = await json("stats");
    const codex = reviewers.find(({ name }) => name === "codex");
    const output = old.reduce((sum, { total_usage }) => sum + total_usage.output_tokens, 0);
    assert.deepEqual([reviews, codex.reviews, codex.usage.output_tokens], [3, 2, output]);
    assert.ok(codex.seconds > 0 && usage.partial);
  });

  await t.test("list filters by time, project and state, and shows tokens", async () => {
    const listed = async (...flags) => (await json("list", ...flags)).reviews;
    assert.equal((await listed("--since", "2w")).length, 1);
    assert.equal((await listed("--since", "2019-12-31")).length, 3);
    const tree = join(sandbox.home, "tree");
    sandbox.git("worktree", "add", "-q", tree);
    assert.equal(
      (await clonst(["list", "--project"], { cwd: tree })).stdout.match(/ done /g).length,
      1,
    );
    const [plan, other] = await listed("--state", "open,failed");
    assert.deepEqual(
      [plan.thread_id, plan.total_usage, other],
      [old[1].thread_id, old[1].total_usage, undefined],
    );
    assert.match(
      (await clonst(["list", "--state", "continue"])).stdout,
      /TOKENS.*\n.* open +2 +1 +\d/,
    );
    assert.match((await clonst(["list", "--state", "closed"])).stdout, /no review that matches/);
  });

  await t.test("a span, a date or a state that cannot be meant is refused", async () => {
    for (const flag of ["--since=30", "--since=2026-02-30", "--state=finished"]) {
      const { code, stderr } = await clonst(["list", flag]);
      assert.equal(code, 2);
      assert.match(stderr, /Give /);
    }
  });

  await t.test(
    "a damaged cache changes nothing, and a damaged or purged journal is left out",
    async () => {
      const whole = await json("stats");
      appendFileSync(join(sandbox.clonstHome, "logs", "index", "summaries"), "x");
      assert.deepEqual(await json("stats"), whole);
      appendFileSync(journals[0], "not json\n");
      rmSync(journals[1]);
      const { stdout, stderr } = await clonst(["stats"]);
      assert.match(stdout, /^1 review /);
      assert.ok(stderr.includes(old[0].thread_id));
    },
  );
});

test("a finding that a later review took over is counted once, as that review left it", () => {
  const first = built.play(built.open({ thread_id: "first" }), built.objection(["Wrong"]));
  const second = built.play(built.open({ thread_id: "second" }), built.objection(["Wrong"]));
  Object.assign(second.findings[0], {
    status: "resolved",
    inherited_from: { thread_id: "first", id: "F1" },
  });
  const { major } = figuresOf([second, first].map(summaryOf)).findings;
  assert.deepEqual([major.total, major.fixed, major.open], [1, 1, 0]);
});
