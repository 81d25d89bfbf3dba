// A report must not mislead about a fix, a decision or a failure, nor hand on a credential.

import assert from "node:assert/strict";
import test from "node:test";
import { demand, objection, question } from "../support/answers.ts";
import { reportRig } from "./rig.ts";
import { validRun } from "./sarif-schema.ts";
import { SECRET } from "./story.ts";

const text = (...lines) => `${lines.flat().join("\n")}\n`;
const filler = (name) => [1, 2, 3, 4].map((number) => `${name}${number}();`);
const at = (title, quote, more = {}) => demand(title, { file: "pay.js", quote, ...more });
const cardOf = (html, id) => html.split(`id="${id}">`)[1].split("</article>")[0];

test("a review with fixes, a waiver and a failure", async (t) => {
  const { sandbox, round, report } = reportRig(t);
  const file = ({ top = [], refund, guard = [], log }) =>
    text(top, "start();", refund, filler("a"), guard, "send(order);", filler("b"), log, "end();");
  sandbox.commit();
  sandbox.write({ "pay.js": file({ refund: "refund(amount);", log: 'log("Refnud");' }) });
  const demands = [
    at("No cap", "refund(amount);"),
    at("No order", "send(order);", { severity: "critical" }),
    at("No retry", "b2();"),
  ];
  await round(objection(demands, {}, { minor_defects: [at("Typo", "Refnud")] }));
  const fixed = file({
    top: ["// Unrelated."],
    refund: "refund(capped);",
    guard: ["if (!order) return;"],
    log: 'log("Refund");',
  });
  sandbox.write({ "pay.js": `${fixed}// Also unrelated.\n` });
  const rulings = { F1: "resolved", F2: "resolved", F3: "upheld", M1: "resolved" };
  const { stdout } = await round(objection([], rulings), "--reject", "F3=The gateway retries");
  await round("fail", "--waive", "F3=The gateway retries", "--note", "Look again.");
  const html = await report("html");

  await t.test("lines that were added beyond the neighbours are not shown as the fix", () => {
    assert.match(stdout, /F1 resolved\n.*\n +- 2 \| refund\(amount\);\n +\+ 3 \| refund\(capped/);
    assert.doesNotMatch(stdout, /unrelated/i);
    assert.match(cardOf(html, "F1"), /After, in round 2<\/b> pay\.js:3</);
  });

  await t.test("a quoted line that the fix kept is not shown as removed", () => {
    assert.match(cardOf(html, "F1"), /line quoted removed/);
    assert.match(cardOf(html, "F2"), /line added.*if \(!order\)/);
    assert.doesNotMatch(cardOf(html, "F2"), /removed/);
  });

  await t.test("the terminal shows critical fixes first, and the fix of a minor defect", () => {
    assert.match(stdout, /F2 resolved[^]*F1 resolved[^]*M1 fixed\n.*Typo\n.*Refnud.*\n.*Refund/);
  });

  await t.test("a waiver keeps its reason where the author gave the same one", () => {
    assert.match(cardOf(html, "F3"), /user waived it.*The gateway retries/);
  });

  await t.test("JSON gives a closed finding one place", async () => {
    sandbox.write({ "pay.js": fixed });
    await round(objection(["Untested"]));
    const { findings, closed_findings } = JSON.parse(await report("json"));
    const lineOf = (list) => list.find(({ id }) => id === "F3").line;
    assert.deepEqual([lineOf(findings), lineOf(closed_findings)], [11, 11]);
  });
});

test("the verdict of a failed round says why it failed", async (t) => {
  const { sandbox, round, report } = reportRig(t);
  sandbox.commit();
  sandbox.write({ "pay.js": "pay();\n" });
  await round("fail");
  assert.match(await report("markdown"), /\*\*Failed\.\*\* No round.*failed: its program failed\./);
});

test("a credential that the reviewer quotes is neither on the page nor in SARIF", async (t) => {
  const { sandbox, round, report } = reportRig(t);
  sandbox.commit();
  sandbox.write({ "pay.js": "pay();\n" });
  const words = `The token ${SECRET} is live`;
  const elsewhere = { critique: `${words}!`, unchecked: [words], questions: [question(words)] };
  const detail = `${words}, as is postgres://app:critical@db.internal/shop`;
  const leak = demand(words, { detail, quote: SECRET, severity: "critical" });
  await round(objection([leak], {}, elsewhere));
  const sarif = await report("sarif");
  assert.equal(validRun(sarif).results[0].ruleId, "clonst/critical");
  for (const document of [await report("html"), sarif]) {
    assert.ok(!document.includes(SECRET) && !document.includes("app:critical"));
    assert.match(document, /The token \W*REDACTED\W* is live/);
  }
});
