// `--continue` keeps a review's ledger through a rebase, a merge and a cherry-pick.

import assert from "node:assert/strict";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { setUpTeam } from "./team.ts";

/** A branch whose review is done with F1 waived, while main has edited `theirLine` and b.js. */
function waivedOnBranch(t, { scope = [], theirLine = 20 } = {}) {
  const box = setUpTeam(t).clone();
  box.git("switch", "-qc", "work");
  box.commit({ "earlier.js": "const earlier = 0;\n" }, "Earlier work");
  box.setLine(5, "const mine = 5;");
  box.setLine(10, "const mine = 10;");
  const { thread_id } = box.review(objection(["Wrong"]), scope);
  box.review(approval(), ["--continue", "--waive", "F1=It is meant so"]);
  box.commit();
  box.git("switch", "-q", "main");
  box.setLine(theirLine, "const theirs = 1;");
  box.commit({ "b.js": "const brought = 1;\n" });
  box.git("switch", "-q", "work");
  function assertContinues(args) {
    const result = box.review(approval(), ["--continue", ...args]);
    assert.deepEqual([result.thread_id, result.consensus], [thread_id, true]);
    assert.match(box.lastPrompt(), /It is meant so/);
    assert.doesNotMatch(box.lastPrompt(), /const brought/);
  }
  return { ...box, thread_id, assertContinues };
}

const BASE = ["--base", "main"];

for (const command of ["rebase", "merge"]) {
  test(`after a ${command}, the waiver holds and the new base's work stays out`, (t) => {
    for (const scope of [[], BASE]) {
      const box = waivedOnBranch(t, { scope });
      box.git(command, "-q", "main");
      box.setLine(12, "const more = 12;");
      box.assertContinues(scope);
      assert.match(box.lastPrompt(), /^\+const mine = 5;/m);
      assert.equal(box.lastPrompt().includes("const earlier"), scope === BASE);
    }
  });
}

test("while a rebase has stopped at a conflict, and after it, the review is the same", (t) => {
  for (const scope of [[], BASE]) {
    const box = waivedOnBranch(t, { scope, theirLine: 5 });
    assert.throws(() => box.git("rebase", "main"));
    box.git("checkout", "--theirs", "a.js");
    box.setLine(5, "const both = 5;");
    box.git("add", "a.js");
    box.assertContinues(scope);
    box.git("-c", "core.editor=true", "rebase", "--continue");
    box.setLine(12, "const more = 12;");
    box.assertContinues(scope);
  }
});

test("work that is cherry-picked onto another branch takes its review along", (t) => {
  const box = waivedOnBranch(t, { scope: BASE });
  box.git("switch", "-qc", "picked", "main");
  box.git("cherry-pick", "main..work");
  box.assertContinues(BASE);
});

test("once the work has landed, the next edit of its file gets a new review", (t) => {
  const box = waivedOnBranch(t, { scope: BASE });
  box.git("rebase", "-q", "main");
  box.git("branch", "-f", "main", "work");
  box.setLine(12, "const more = 12;");
  assert.notEqual(box.review(approval(), ["--continue", ...BASE]).thread_id, box.thread_id);
});

test("a rebase onto a base that holds the reviewed commit hides nothing of it", (t) => {
  const box = waivedOnBranch(t);
  box.git("switch", "-q", "main");
  box.git("merge", "-q", "work");
  box.git("switch", "-q", "work");
  box.commit({ "c.js": "const last = 1;\n" });
  box.git("rebase", "-q", "main");
  box.review(approval(), ["--continue"]);
  assert.match(box.lastPrompt(), /^\+const mine = 5;/m);
});
