import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { cliRig } from "../cli/rig.ts";
import { conversation } from "../hooks/rig.ts";
import { approval } from "../support/answers.ts";
import { startServer } from "../support/server.ts";

const PROGRAM =
  "fs.appendFileSync(process.argv[1], fs.readFileSync(0)); console.log(process.argv[2])";

/** A change with a denied file, and settings that name a reviewer on this machine. */
async function localRig(t) {
  const rig = await cliRig(t, () => approval());
  const log = join(rig.sandbox.home, "sent");
  const local = [process.execPath, "-e", PROGRAM, log, JSON.stringify(approval())];
  const settings = { reviewers: ["local"], deny_read: ["list.csv"], command_reviewers: { local } };
  rig.sandbox.write({ "list.csv": "all our customers\n" });
  const sent = () => (existsSync(log) ? readFileSync(log, "utf8") : "");
  return { ...rig, text: JSON.stringify(settings, null, 2), sent };
}

test("a slip in a guarded setting sends nothing, and another style sends the right things", async (t) => {
  const { sandbox, model, json, text, sent } = await localRig(t);
  for (const damaged of [
    text.slice(1),
    text.replace('"reviewers"', '"reviewer"'),
    text.replace('"list.csv"', '"list.csv", null'),
  ]) {
    sandbox.configure(damaged);
    const { code, kind, message, hint } = await json(["review"]);
    assert.deepEqual([code, kind], [2, "invalid_input"]);
    assert.match(message, /^config.json, line \d+: /);
    assert.match(hint, /config.json: on line \d+, /);
  }
  assert.equal((await json(["review", "--dry-run"])).kind, "invalid_input");
  assert.equal(sent(), "");

  sandbox.configure(text.replace('"deny_read"', "'denyRead'").replace('"local"\n', "'Local'\n"));
  assert.equal((await json(["review"])).consensus, true);
  assert.match(sent(), /refund/);
  assert.doesNotMatch(sent(), /customers/);
  assert.equal(model.requests.length, 0);
});

test("what sends nothing goes on working, and says what is wrong", async (t) => {
  const { sandbox, clonst, json, text } = await localRig(t);
  sandbox.configure(text);
  const { thread_id } = await json(["review"]);
  assert.equal((await json(["check"])).code, 0);
  sandbox.configure(text.slice(0, -1));
  const FAULT = /config.json, line \d+: this is not valid JSON/;

  for (const command of ["list", "report"]) {
    const { code, stderr } = await clonst([command]);
    assert.equal(code, 0);
    assert.match(stderr, FAULT);
  }
  const check = await json(["check"]);
  assert.deepEqual([check.code, check.uncovered.map(({ file }) => file)], [1, ["list.csv"]]);
  assert.match(check.warnings[0], FAULT);
  assert.match(conversation(sandbox).start(), FAULT);

  const env = { PATH: sandbox.project };
  const { checks } = await json(["doctor"], { env });
  assert.equal(checks.find(({ name }) => name === "settings").status, "failed");
  const { call, status } = await startServer(sandbox, { env });
  const ping = await call("clonst_ping");
  assert.match(ping.warnings[0], FAULT);
  assert.match(ping.hint, /add the missing }/);
  const result = await status({ thread_id });
  assert.equal(result.consensus, true);
  assert.match(result.warnings.join(), FAULT);
});

test("a review, doctor and ping agree on a name in another letter case", async (t) => {
  const { sandbox, json } = await cliRig(t);
  sandbox.configure({ reviewers: ["Codex"] });
  const env = { PATH: sandbox.project };
  assert.equal((await json(["review", "-"], { env, input: "A plan" })).kind, "cli_not_found");
  assert.equal((await json(["doctor"], { env })).ready, false);
  const { call } = await startServer(sandbox, { env });
  assert.equal((await call("clonst_ping")).reviewers[0].role, "reviewer");
});
