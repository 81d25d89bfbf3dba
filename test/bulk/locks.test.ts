import assert from "node:assert/strict";
import { test } from "node:test";
import { inputsOf } from "../../src/subject/bulk/locks/inputs.ts";
import { sha256 } from "../../src/text/hash.ts";
import { localReviewer } from "../approvals/local.ts";
import { config, createReview, numbered } from "../subject/support.ts";
import { approval, demand, objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { npmLock } from "./lock-files.ts";

const LOCK = "package-lock.json";

function project(t) {
  const box = createSandbox(t);
  box.commit({ [LOCK]: npmLock(), "a.js": "a();\n" });
  const local = localReviewer(box);
  return { ...box, ...local, check: (...args) => local.clonst(["check", ...args]) };
}

function manyPackages() {
  const lock = JSON.parse(npmLock());
  const dependencies = Object.fromEntries(
    Array.from({ length: 30 }, (_, at) => [`needed-${at}`, "^1.0.0"]),
  );
  for (let at = 0; at < 100; at++) {
    lock.packages[`node_modules/p${at}`] = { version: "1.0.0", dependencies };
  }
  return JSON.stringify(lock);
}

test("a package on another host is reviewed, without its password; only --strict asks for that review", (t) => {
  const { write, review, lastPrompt, check } = project(t);
  write({ [LOCK]: npmLock({ host: "x-access-token:Zx81mQp0Lw7v@other.example" }) });
  assert.equal(check().status, 0);
  assert.match(
    check("--strict").stdout,
    /not covered package-lock.json +not reviewed[^]*clonst review/,
  );

  const quote = "changed pad 1.9.0; SOURCE";
  const first = review(objection([demand("Another host", { file: LOCK, line: 1, quote })]));
  assert.match(lastPrompt(), /package-lock.json \(lock file, shown as a summary[^]*other\.example/);
  assert.doesNotMatch(lastPrompt(), /Zx81mQp0Lw7v/);
  assert.equal(first.findings[0].anchored, true);
  assert.equal(first.findings[0].line, null);
  assert.equal(check().status, 0);
  assert.match(check("--strict").stdout, /F1 is open/);

  write({ [LOCK]: npmLock({ version: "2.0.0", sum: "bbbb" }) });
  assert.equal(review(approval({ F1: "resolved" }), ["--continue"]).consensus, true);
  assert.match(lastPrompt(), /updated pad 1\.9\.0 -> 2\.0\.0/);
  assert.equal(check("--strict").status, 0);

  write({ [LOCK]: npmLock({ version: "2.0.0", sum: "cccc" }) });
  assert.equal(check("--strict").status, 1);
  assert.equal(check().status, 0);
});

test("a summary that leaves out fields covers nothing", (t) => {
  const { write, review, check } = project(t);
  write({ [LOCK]: manyPackages() });
  assert.equal(review().consensus, true);
  assert.match(check("--strict").stdout, /not covered package-lock.json +lock file/);
});

test("a lock file that cannot be parsed, or did not really change, stays omitted until it does", (t) => {
  const { write, review, lastPrompt } = project(t);
  for (const text of [`<<<<<<< HEAD\n${npmLock()}`, JSON.stringify(JSON.parse(npmLock()))]) {
    write({ [LOCK]: text, "a.js": "b();\n" });
    assert.deepEqual(review().subject.omitted, [{ file: LOCK, reason: "lock file" }]);
  }
  write({ [LOCK]: npmLock({ host: "other.example" }) });
  review(approval(), ["--continue"]);
  assert.match(lastPrompt(), /other\.example/);
});

test("the strict check names a lock file alone, where the rest is approved", (t) => {
  const { write, review, check } = project(t);
  write({ [LOCK]: npmLock({ sum: "bbbb" }), "a.js": "b();\n" });
  review(approval(), ["--exclude", LOCK]);
  assert.match(check("--strict").stdout, /clonst review --uncommitted package-lock.json\n/);
  review(approval(), ["--uncommitted", LOCK]);
  assert.equal(check("--strict").status, 0);
});

test("a summary gives way, with a warning, to the code that fits without it", async (t) => {
  const review = createReview(t);
  review.commit({ [LOCK]: npmLock() });
  review.write({ [LOCK]: manyPackages(), "a.js": numbered(400) });
  const { omitted, warnings } = await review.take(undefined, {
    config: { ...config, max_subject_bytes: 6000 },
  });
  assert.deepEqual(omitted, { [LOCK]: "lock file" });
  assert.match(warnings.join(), /no summary was sent of package-lock.json/);
});

test("a round that the first release stored, with its lock file omitted, keeps its inputs", async (t) => {
  const review = createReview(t);
  review.commit({ [LOCK]: npmLock() });
  review.write({ [LOCK]: npmLock({ sum: "bbbb" }), "a.js": "a();\n" });
  const { snapshot, summary } = await review.take();
  const versions = [
    [
      ["a.js", null],
      [null, null],
      ["100644", sha256("a();\n")],
    ],
  ];
  const released = sha256(JSON.stringify([null, versions, [LOCK]]));
  const inputs = sha256(JSON.stringify([released, "goal"]));
  const reviewOf = (subject_hash) => ({
    rounds: [{ attempt: { inputs, snapshot: { subject_hash } } }],
  });
  assert.equal(inputsOf(reviewOf(released), snapshot, ["goal"], []), inputs);

  // Once a round has shown the lock file, a change to it is new work.
  review.write({ [LOCK]: npmLock({ sum: "cccc" }) });
  const later = await review.take();
  assert.notEqual(inputsOf(reviewOf(summary.subject_hash), later.snapshot, ["goal"], []), inputs);
});
