import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { reviewResultSchema } from "../../src/api/result-schema.ts";
import { validRun } from "../report/sarif-schema.ts";
import { answer, approval, demand, objection, question } from "../support/answers.ts";
import { writeFiles } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";
import { cliRig, ESCAPE, FIXED, offered } from "./rig.ts";

const doubled = demand("The refund is doubled", { file: "src/pay.js", quote: "amount * 2" });

test("the command printed after a round leads to consensus, and check then passes", async (t) => {
  const { sandbox, model, clonst } = await cliRig(t, [
    objection([doubled]),
    approval({ F1: "resolved" }),
  ]);
  const first = await clonst([
    "review",
    "--context",
    "Refunds are capped",
    "--focus",
    "bugs",
    "--language",
    "fr",
  ]);
  assert.equal(first.code, 1);
  assert.match(first.stdout, /F1.*src\/pay\.js:1[^]*The refund is doubled/);
  assert.equal(first.stderr, "");
  assert.ok(!first.stdout.includes(ESCAPE));
  assert.match(model.requests[0].prompt, /Refunds are capped/);
  assert.match(model.requests[0].prompt, /French/);

  const refused = await clonst(["check"]);
  assert.equal(refused.code, 1);
  assert.match(refused.stdout, /not covered src\/pay\.js +F1 is open/);

  sandbox.write({ "src/pay.js": FIXED });
  assert.equal((await clonst(offered(first.stdout)[0], { cwd: sandbox.home })).code, 0);
  assert.equal((await clonst(["check"])).code, 0);
  sandbox.commit();
  assert.equal((await clonst(["check", "--commit", "HEAD"])).code, 0);
});

test("json is exactly the tool's result, for errors too", async (t) => {
  const { sandbox, clonst } = await cliRig(t, [objection([doubled])]);
  const result = JSON.parse((await clonst(["review", "--format", "json"])).stdout);
  reviewResultSchema.parse(result);
  const server = await startServer(sandbox);
  assert.deepEqual(result, await server.status({ thread_id: result.thread_id }));
  const failed = await clonst(["review", "--base", "nowhere", "--format=json"]);
  assert.deepEqual([failed.code, failed.stderr], [2, ""]);
  assert.deepEqual(
    JSON.parse(failed.stdout),
    await server.review({ target: { scope: "branch", ref: "nowhere" } }),
  );
});

test("a deadlock exits 1 until one of the offered rulings is given", async (t) => {
  const upheld = () => objection([], { F1: "upheld" });
  const { model, clonst, json } = await cliRig(t, [
    objection([doubled]),
    upheld(),
    upheld(),
    approval(),
  ]);
  await clonst(["review"]);
  await clonst(["review", "--continue", "--reject", "f1=a=b is intended"]);
  assert.match(model.requests[1].prompt, /a=b is intended/);
  const deadlock = await clonst(["review", "--continue", "--reject", "F1=It is a promotion"]);
  const [fix, waive] = offered(deadlock.stdout);
  assert.deepEqual(fix.slice(-2), ["--fix", "F1"]);

  const pending = await clonst(["review", "--continue", "--note", "Please"]);
  assert.equal(pending.code, 1);
  assert.deepEqual(offered(pending.stderr), [fix, waive]);
  assert.doesNotMatch(pending.all, /clonst_review|thread_id|the user/);

  assert.equal((await json([...fix, "--dry-run"])).prompts.length, 1);
  assert.equal(model.requests.length, 3);
  assert.equal((await clonst(waive)).code, 0);
});

test("a waiver of the last finding exits 0 without consensus or a reviewer", async (t) => {
  const { model, clonst, json } = await cliRig(t, [objection([doubled])]);
  await clonst(["review"]);
  const { code, consensus, accepted_by_user } = await json([
    "review",
    "--continue",
    "--waive",
    "F1=A promotion",
  ]);
  assert.deepEqual([code, consensus, accepted_by_user, model.requests.length], [0, false, true, 1]);
});

test("at the round limit with a question open, the offered command settles both", async (t) => {
  const asks = answer({ questions: [question("Are partial refunds allowed?")] });
  const { sandbox, model, clonst, json } = await cliRig(t, [asks, approval()]);
  const first = await clonst(["review", "--max-rounds", "1"]);
  assert.match(first.stdout, /Are partial refunds allowed\?/);
  sandbox.write({ "src/pay.js": FIXED });
  const refused = await json(["review", "--continue"]);
  assert.deepEqual([refused.code, refused.kind], [1, "round_limit"]);
  const pending = await clonst(["review", "--continue", "--max-rounds", "2"]);
  assert.deepEqual(
    [pending.code, /│ Q1: Are partial refunds allowed\?/.test(pending.stderr)],
    [1, true],
  );
  assert.equal((await clonst(offered(first.stdout)[0])).code, 0);
  assert.match(model.requests[1].prompt, /my answer/);
});

test("an answer that could not be read is asked for again with nothing to fill in", async (t) => {
  const { clonst } = await cliRig(t, [{ text: "Prose." }, { text: "More prose." }, approval()]);
  const [again] = offered((await clonst(["review"])).stdout);
  assert.equal(again.length, 3);
  assert.equal((await clonst(again)).code, 0);
});

test("only a command that follows a fix asks for the revised text", async (t) => {
  const { clonst } = await cliRig(t, [
    objection(["No rollback"], {}, { questions: [question("Keep old rows?")] }),
  ]);
  const [fix, reject] = offered((await clonst(["review", "-"], { input: "A plan" })).stdout);
  assert.deepEqual([fix.includes("-"), reject.includes("-")], [true, false]);
});

test("stdin reads the same however it was saved", async (t) => {
  const { json } = await cliRig(t);
  const plan = "Étape 1 : payer 5 €\n";
  const savings = [
    Buffer.from(`\uFEFF${plan}`),
    Buffer.from(`\uFEFF${plan}`, "utf16le"),
    Buffer.from(plan.replace("€", "\u0080"), "latin1"),
    Buffer.from(plan.replace("\n", "\r\n")),
  ];
  for (const input of savings) {
    const [{ prompt }] = (await json(["review", "-", "--dry-run"], { input })).prompts;
    assert.match(prompt, /Étape 1 : payer 5 €/);
    assert.doesNotMatch(prompt, /\uFEFF|amount \* 2/);
  }
  assert.equal(
    (await json(["review", "-"], { input: Buffer.from([0, 1, 2, 0, 255]) })).kind,
    "invalid_input",
  );
  assert.equal((await json(["review", "-"], { input: " \n" })).kind, "nothing_to_review");
});

test("paths start from the current folder, may lie outside the project, and narrow a change", async (t) => {
  const { sandbox, clonst } = await cliRig(t);
  sandbox.write({ "lib/tax.js": "const TAX = 20;\n" });
  writeFiles(sandbox.home, { "plans/refunds.md": "Cap each refund.\n" });
  const sent = async (...args) =>
    (await clonst(["review", "--dry-run", ...args], { cwd: join(sandbox.project, "src") })).stdout;
  assert.match(await sent("pay.js", "--read-project"), /amount \* 2/);
  assert.match(await sent("~/plans/refunds.md"), /Cap each refund/);
  const narrowed = await sent("--uncommitted", "../lib");
  assert.match(narrowed, /TAX/);
  assert.doesNotMatch(narrowed, /amount \* 2/);
  assert.ok(!existsSync(sandbox.clonstHome), "a dry run stores nothing");
});

test("an empty subject exits 2, or 0 with --allow-empty, and SARIF stays valid", async (t) => {
  const { clonst } = await cliRig(t);
  assert.equal((await clonst(["review", "--staged"])).code, 2);
  assert.equal((await clonst(["review", "--staged", "--allow-empty"])).code, 0);
  const { code, stdout } = await clonst([
    "review",
    "--staged",
    "--allow-empty",
    "--format",
    "sarif",
  ]);
  assert.deepEqual([code, validRun(stdout).results], [0, []]);
  assert.equal((await clonst(["review", "--base", "nowhere", "--allow-empty"])).code, 2);
});

test("a reviewer's failure exits 3, and the offered command tries the round again", async (t) => {
  const { clonst, json } = await cliRig(t, [{ error: "quota" }, approval()]);
  const failed = await clonst(["review"]);
  assert.deepEqual([failed.code, failed.stdout], [3, ""]);
  assert.match(failed.stderr, /^ hint: Go on once the quota is back, at \d{4}-/m);
  const { code, round } = await json(offered(failed.stderr)[0]);
  assert.deepEqual([code, round], [0, 1]);
});

test("where one of a panel is absent, the offered command goes on without it", async (t) => {
  const { sandbox, clonst } = await cliRig(t, () => approval());
  sandbox.configure({ command_reviewers: { broken: [process.execPath, "-e", "process.exit(1)"] } });
  const first = await clonst(["review", "--reviewer", "codex,broken"]);
  assert.equal(first.code, 1);
  const [, without] = offered(first.stdout);
  assert.deepEqual(without.slice(-2), ["--reviewer", "codex"]);
  assert.equal((await clonst(without)).code, 0);
});
