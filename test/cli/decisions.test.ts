import assert from "node:assert/strict";
import { readFileSync, renameSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { localReviewer } from "../approvals/local.ts";
import { conversation } from "../hooks/rig.ts";
import { demand, objection } from "../support/answers.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";

const LINE = "export const pay = () => gateway.charge();";
const RETRY = demand("A charge is never retried", { file: "pay.js", quote: LINE });
const REPEAT = { ...RETRY, title: "No retry", repeats: "D1" };

/** A person with a home of their own. `origin` is the repository that they clone. */
function person(t, origin = null) {
  const sandbox = createSandbox(t);
  if (origin) sandbox.git("clone", "-q", origin.project, ".");
  else sandbox.commit({ "pay.js": "" });
  const { clonst, review } = localReviewer(sandbox);
  let edits = 0;
  function reviewEdit(demands, cwd = sandbox.project) {
    writeFiles(cwd, { "pay.js": `${LINE}\n// edit ${(edits += 1)}\n` });
    return review(objection(demands), [], { cwd });
  }
  function waiveForGood(point, why) {
    const { thread_id } = reviewEdit([point]);
    return clonst(["review", "--thread", thread_id, "--waive", `F1=${why}`, "--remember"]);
  }
  const statuses = (demands, cwd?) => reviewEdit(demands, cwd).findings.map(({ status }) => status);
  function listed() {
    const { decisions } = JSON.parse(clonst(["decisions", "--format", "json"]).stdout);
    return decisions.map(({ id, state, answer }) => `${id} ${state}: ${answer}`);
  }
  return { ...sandbox, clonst, waiveForGood, statuses, listed };
}

test("a remembered waiver holds in another worktree and after a move, and in no other repository", (t) => {
  const user = person(t);
  const waived = user.waiveForGood(RETRY, "The gateway retries");
  assert.equal(waived.status, 0);
  assert.match(waived.stdout, /Standing decisions\n.*D1 pay.js: A charge is never retried/);

  const worktree = join(user.home, "worktree");
  user.git("worktree", "add", "-q", worktree);
  assert.deepEqual(user.statuses([REPEAT], worktree), ["waived"]);
  assert.equal(user.clonst(["check"], { cwd: worktree }).status, 0);
  const another = { ...RETRY, title: "The amount is missing" };
  assert.deepEqual(user.statuses([REPEAT, another], worktree), ["waived", "open"]);

  const clone = join(user.home, "clone");
  user.git("clone", "-q", ".", clone);
  assert.deepEqual(user.statuses([REPEAT], clone), ["open"]);

  const moved = join(user.home, "moved");
  renameSync(user.project, moved);
  assert.deepEqual(user.statuses([REPEAT], moved), ["waived"]);
});

test("a shared decision applies for its maker at once, for a colleague once merged, and ends with the file", (t) => {
  const user = person(t);
  user.waiveForGood(RETRY, "The gateway retries");
  user.git("checkout", "--", "pay.js");
  assert.match(user.clonst(["decisions", "share", "d1"]).stdout, /D1 is now in \.clonst\.json/);
  assert.match(user.clonst(["decisions", "share", "D1"]).stdout, /shared already/);
  assert.deepEqual(user.listed(), ["D1 sharing: The gateway retries"]);
  assert.deepEqual(user.statuses([REPEAT]), ["waived"]);

  user.commit({ "pay.js": "" });
  assert.deepEqual(user.listed(), ["D1 shared: The gateway retries"]);
  assert.deepEqual(person(t, user).statuses([REPEAT]), ["waived"]);
  const refusal = user.clonst(["decisions", "forget", "D1"]);
  assert.equal(refusal.status, 2);
  assert.match(refusal.stderr, /out of \.clonst\.json/);

  user.commit({ ".clonst.json": "{}" });
  assert.deepEqual(user.statuses([REPEAT]), ["open"]);
});

test("every report names the decision that applied", (t) => {
  const user = person(t);
  user.waiveForGood(RETRY, "The gateway retries");
  user.statuses([REPEAT]);
  for (const format of ["markdown", "json", "sarif"]) {
    assert.match(user.clonst(["report", "--format", format]).stdout, /D1[^]*The gateway retries/);
  }
  const page = join(user.home, "report.html");
  user.clonst(["report", "--format", "html", "--output", page]);
  assert.match(readFileSync(page, "utf8"), /Standing decisions[^]*D1 pay.js/);
});

test("the hooks, check and doctor go by .clonst.json too", (t) => {
  const user = person(t);
  user.commit({ ".clonst.json": { exclude: ["built/"] } });
  const { start, stop } = conversation(user);
  start();
  user.write({ "built/a.js": "a();\n" });
  assert.equal(stop(), null);
  user.write({ ".clonst.json": { exclude: ["built/", "pay.js"] }, "pay.js": LINE });
  assert.match(stop(), /"\.clonst\.json".*"pay\.js"/);

  user.write({ ".clonst.json": "{" });
  assert.match(conversation(user, "two").start(), /fixes \.clonst\.json, line 1/);
  assert.match(user.clonst(["check"]).stderr, /warning: \.clonst\.json, line 1/);
  assert.match(user.clonst(["doctor"]).stdout, /\.clonst\.json, line 1/);
});

test("two colleagues who both chose D1 keep both decisions", (t) => {
  const first = person(t);
  const second = person(t, first);
  first.waiveForGood(RETRY, "The gateway retries");
  second.waiveForGood({ ...RETRY, title: "No log" }, "The gateway logs");
  first.clonst(["decisions", "share", "D1"]);
  first.commit({ "pay.js": "" });
  second.git("pull", "-q");
  assert.deepEqual(second.listed(), [
    "D1 shared: The gateway retries",
    "D1b own: The gateway logs",
  ]);
  const repeats = [REPEAT, { ...RETRY, title: "Nothing is logged", repeats: "D1b" }];
  assert.deepEqual(second.statuses(repeats), ["waived", "waived"]);
  assert.match(second.clonst(["decisions", "share", "D1b"]).stdout, /as D2/);
  assert.equal(second.listed()[1], "D2 sharing: The gateway logs");
});

test("forget removes a decision, and slips get an error that says what to do", (t) => {
  const user = person(t);
  user.waiveForGood(RETRY, "The gateway \u001B[2Jretries");
  const listing = user.clonst(["decisions"]).stdout;
  assert.match(listing, /^D1 {2}pay.js {2}\d{4}-\d\d-\d\d · yours alone\n {2}A charge/);
  assert.ok(!listing.includes("\u001B"));

  const broken = '{\n  "exclude": ["a" "b"]\n}';
  user.write({ ".clonst.json": broken });
  assert.match(user.clonst(["decisions", "share", "D1"]).stderr, /\.clonst\.json, line 2/);
  assert.equal(readFileSync(join(user.project, ".clonst.json"), "utf8"), broken);

  assert.equal(user.clonst(["decisions", "forget", "D1"]).status, 0);
  assert.deepEqual(user.listed(), []);
  assert.match(user.clonst(["decisions", "forget", "D1"]).stderr, /no standing decision "D1"/);
  assert.match(user.clonst(["decisions", "share"]).stderr, /clonst decisions share D1/);
  assert.match(user.clonst(["decisions"], { cwd: user.home }).stderr, /not in a git worktree/);
  assert.match(user.clonst(["review", "--remember"]).stderr, /beside --waive/);
});
