// Abandoned reviews, and reviews that cannot be read.

import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { localReviewer } from "./local.ts";

/** An approved change, on which a second review then raised a finding. */
function disputedChange(t) {
  const sandbox = createSandbox(t);
  sandbox.commit({ "a.js": "1;\n" });
  sandbox.write({ "a.js": "2;\n" });
  const { clonst, review } = localReviewer(sandbox);
  const approved = review(approval());
  const objecting = review(objection(["Wrong"]));
  assert.equal(clonst(["check"]).status, 1);
  return { sandbox, clonst, review, approved, objecting };
}

test("closing lifts no finding, and throws no approval away", (t) => {
  const { clonst, review, approved, objecting } = disputedChange(t);
  assert.match(clonst(["close"]).stdout, new RegExp(`${objecting.thread_id} is closed[^]*F1`));
  assert.match(clonst(["list"]).stdout, /closed/);
  assert.match(clonst(["check"]).stdout, /F1 is open/);
  assert.equal(clonst(["close", objecting.report_id]).status, 0);
  assert.match(clonst(["close"]).stderr, /no\s+unfinished\s+review/);
  assert.equal(clonst(["close", randomUUID()]).status, 2);

  const kept = JSON.parse(clonst(["close", approved.thread_id, "--format", "json"]).stdout);
  assert.equal(kept.state, "done");
  assert.equal(review(approval({ F1: "withdrawn" }), ["--continue"]).round, 1);
  assert.equal(clonst(["check"]).status, 0);
});

const DAMAGE = {
  "a damaged line": (text) => text.replace('"type":"turn_started"', '"type":"turn_starte""'),
  "a newer format": (text) => text.replaceAll(/"clonst":\d+/g, '"clonst":99'),
  "nothing but zero bytes": (text) => "\0".repeat(text.length),
};

for (const [name, damage] of Object.entries(DAMAGE)) {
  test(`a journal with ${name} fails the check by name, until it is closed`, (t) => {
    const { clonst, objecting } = disputedChange(t);
    const { session_log, thread_id } = objecting;
    const damaged = damage(fs.readFileSync(session_log, "utf8"));
    fs.writeFileSync(session_log, damaged);
    const { status, stdout } = clonst(["check"]);
    assert.equal(status, 1);
    assert.ok(stdout.includes(`clonst close ${thread_id}`), stdout);
    assert.doesNotMatch(stdout, /Every change/);
    assert.match(clonst(["list"]).stderr, new RegExp(`clonst\\s+close\\s+${thread_id}`));

    assert.equal(clonst(["close", thread_id.slice(0, 8)]).status, 0);
    assert.equal(clonst(["list"]).stderr, "");
    assert.equal(clonst(["check"]).status, 0);
    assert.equal(fs.readFileSync(session_log, "utf8"), damaged);
    fs.appendFileSync(session_log, '{"clonst":99}\n');
    const { unreadable } = JSON.parse(clonst(["check", "--format", "json"]).stdout);
    assert.equal(unreadable[0].thread_id, thread_id);
  });
}

test("an open finding whose snapshot is gone fails the check by name, until it is closed", (t) => {
  const { sandbox, clonst, objecting } = disputedChange(t);
  fs.rmSync(join(sandbox.clonstHome, "logs", "raw", objecting.thread_id), { recursive: true });
  assert.ok(clonst(["check"]).stdout.includes(`${objecting.thread_id} cannot be read`));
  clonst(["close", objecting.thread_id]);
  assert.equal(clonst(["check"]).status, 0);
});

test("neither another repository's damaged journal nor another program's fails the check", (t) => {
  const { sandbox, clonst, objecting } = disputedChange(t);
  fs.appendFileSync(objecting.session_log, "damage\n");
  const foreign = join(sandbox.clonstHome, "logs", `${randomUUID()}.jsonl`);
  fs.writeFileSync(foreign, '{"event":"start"}\n{"event":"end"}\n');
  const other = join(sandbox.home, "other");
  sandbox.git("clone", "-q", ".", other);
  assert.equal(clonst(["check"]).status, 1);
  assert.equal(clonst(["check"], { cwd: other }).status, 0);
});
