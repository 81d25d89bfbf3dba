import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { table } from "../../src/cli/table.ts";
import { columnsOf } from "../../src/cli/text.ts";
import { approval, objection } from "../support/answers.ts";
import { until, writeFiles } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";
import { cliRig, FIXED, offered } from "./rig.ts";

test("list shows each review, and report takes the id that it shows", async (t) => {
  const { sandbox, clonst, json } = await cliRig(t, [objection(["Doubled refund"]), approval()]);
  assert.match((await clonst(["list"])).stdout, /no review yet/);
  await clonst(["review", "--context", "Cap refunds"]);
  const elsewhere = await json(["review", "-"], { input: "A plan", cwd: sandbox.home });

  const [, newer, older] = (await clonst(["list"])).stdout.split("\n");
  assert.match(newer, / done +1 +0 /);
  assert.match(older, / open +1 +1 .*project \(main\) +Cap refunds$/);
  assert.equal((await json(["list", "--limit", "1"])).reviews.length, 1);

  assert.match(
    (await clonst(["report"])).stdout,
    /Doubled refund/,
    "this project's latest comes first",
  );
  assert.deepEqual(await json(["report", newer.slice(0, 8)]), elsewhere);
  assert.equal(
    (await clonst(["report", elsewhere.report_id])).stdout,
    readFileSync(elsewhere.report_path, "utf8"),
  );
  assert.equal(
    JSON.parse((await clonst(["report", "--format", "sarif"])).stdout).runs[0].results.length,
    1,
  );

  assert.equal((await clonst(["report", "--output", "~/page.html"])).stdout, "");
  assert.match(
    readFileSync(join(sandbox.home, "page.html"), "utf8"),
    /^<!doctype html>[^]*Doubled refund/i,
  );
  assert.equal((await clonst(["report", "--output", "no/such/folder.md"])).code, 2);
});

test("a JSON report never gives an earlier approval for a submission that has no answer", async (t) => {
  const { sandbox, model, clonst, json } = await cliRig(t, [
    approval(),
    { error: "quota" },
    { hang: true },
  ]);
  const reported = async () => {
    const { code, status, consensus = false } = await json(["report"]);
    return [code, status, consensus];
  };
  await clonst(["review"]);
  assert.deepEqual(await reported(), [0, "ok", true]);
  sandbox.write({ "src/pay.js": FIXED });
  await clonst(["review", "--continue"]);
  assert.deepEqual(await reported(), [0, "error", false]);

  const running = clonst(["review", "--continue"]);
  await until(() => model.requests[2], "the reviewer");
  const meanwhile = await reported();
  running.child.kill();
  await running;
  assert.deepEqual(meanwhile, [0, "running", false]);
});

test("a table fits a narrow terminal, wide letters included, and keeps the end of a path", () => {
  const row = [
    { text: "3f2a9c1e" },
    { text: "~/work/clients/shop (main)", yields: "start" },
    { text: "返金は支払額を超えないこと", yields: "end" },
  ];
  const line = table([row], 40);
  assert.ok(columnsOf(line) <= 40);
  assert.match(line, /^3f2a9c1e {2}….*shop \(main\) {2}返金.*…$/);
});

test("check lists exempt files without failing, and offers the review that covers the rest", async (t) => {
  const { sandbox, clonst, json } = await cliRig(t, [approval()]);
  sandbox.write({ "README.md": "Refunds\n" });
  sandbox.git("add", "README.md");
  const docsOnly = await clonst(["check", "--staged"]);
  assert.deepEqual([docsOnly.code, /^exempt +README\.md/.test(docsOnly.stdout)], [0, true]);

  assert.equal((await clonst(offered((await clonst(["check", "src"])).stdout)[0])).code, 0);
  assert.deepEqual((await json(["check"])).covered, ["src/pay.js"]);
  sandbox.write({ "src/pay.js": FIXED });
  const { code, uncovered } = await json(["check", "--base", "main"]);
  assert.deepEqual(
    [code, uncovered],
    [1, [{ file: "src/pay.js", reason: "changed since it was approved" }]],
  );
  sandbox.git("rm", "-qrf", "src");
  assert.equal((await clonst(["check", "src"])).code, 1, "a deleted path is still a change");
});

test("topics shows remarks word for word, and searches them", async (t) => {
  const { sandbox, clonst } = await cliRig(t);
  assert.match((await clonst(["topics"])).stdout, /no remark yet/);
  const { call } = await startServer(sandbox);
  for (const remark of ["First nit", "Second nit", "Third nit", "Trop sévère"]) {
    await call("clonst_feedback", { remark, topic: "too picky", description: "Blocks on trifles" });
  }
  await call("clonst_feedback", { remark: "It took ages", topic: "slow" });

  const { stdout } = await clonst(["topics"]);
  assert.match(
    stdout,
    /^too picky +4 remarks +recurring\n +Blocks on trifles\n.*Trop sévère[^]*1 earlier[^]*slow +1 remark\n/,
  );
  assert.equal(
    stdout.match(/It took ages/g).length,
    1,
    "a remark that stands for the description is shown once",
  );
  const found = (await clonst(["topics", "severe", "--all"])).stdout;
  assert.match(found, /First nit/);
  assert.doesNotMatch(found, /slow/);
  assert.deepEqual(
    JSON.parse((await clonst(["topics", "--format", "json"])).stdout),
    await call("clonst_topics", { action: "list" }),
  );
});

test(
  "doctor tests the sandbox and starts no model",
  { skip: process.platform === "win32" },
  async (t) => {
    const { sandbox, model, clonst } = await cliRig(t);
    sandbox.configure({ codex_modle: "x" });
    const { code, stdout } = await clonst(["doctor"]);
    assert.equal(code, 0, stdout);
    assert.match(stdout, /^ok +codex sandbox/m);
    assert.match(stdout, /^warn +settings .*codex_model/m);
    assert.equal(model.requests.length, 0);
  },
);

test("doctor gives each failure its fix, and exits 3", async (t) => {
  const { sandbox, json } = await cliRig(t);
  const failures = async (env) => {
    const { code, checks } = await json(["doctor"], { env });
    assert.equal(code, 3);
    return Object.fromEntries(
      checks.filter(({ status }) => status === "failed").map(({ name, fix }) => [name, fix]),
    );
  };
  writeFiles(sandbox.home, {
    file: "",
    ".codex/config.toml": "features.plugins = false\nanalytics.enabled = false\n",
  });
  assert.match((await failures({})).codex, /^Run `codex login`/);

  const bare = await failures({
    PATH: sandbox.project,
    CLONST_HOME: join(sandbox.home, "file", "home"),
  });
  assert.match(bare.codex, /npm install -g @openai\/codex/);
  assert.match(bare.home, /CLONST_HOME/);

  sandbox.configure({ reviewers: ["codx"] });
  assert.match((await failures({ PATH: sandbox.project })).codx, /codex, claude, gemini/);
});
