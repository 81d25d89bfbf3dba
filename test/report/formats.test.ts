// What the page shows, in the other formats, and where stored texts are gone or very large.

import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { renderHtml } from "../../src/report/html/page.ts";
import { inPlainWords } from "../../src/report/plain-words.ts";
import { approval, demand, objection } from "../support/answers.ts";
import { repositoryRoot } from "../support/sandbox.ts";
import * as built from "./reviews.ts";
import { reportRig } from "./rig.ts";
import { validRun } from "./sarif-schema.ts";
import { INTERNAL_WORDS, playStory, SECRET } from "./story.ts";

test("a review of several rounds", async (t) => {
  const rig = reportRig(t);
  const outputs = [];
  await playStory(rig, async (_step, { all }) => void outputs.push(all));
  const reports = join(rig.sandbox.clonstHome, "reports");
  const markdown = readFileSync(join(reports, readdirSync(reports)[0]), "utf8");

  await t.test("the terminal shows the fix, the files, and a question under the verdict", () => {
    assert.match(outputs[0], /F2 critical[^]*F1 major[^]*Reviewed: src\/charge\.js.* 2 look-ups/);
    assert.match(
      outputs[1],
      /^Not approved.*\n.*\n\nQ1 · a question for you\n.*\n {2}Why it matters/,
    );
    assert.match(outputs[1], /- +6 \|.*randomUUID.*\n +\+ 10 \|.*order\.paymentId/);
    for (const output of outputs) assert.doesNotMatch(output, INTERNAL_WORDS);
  });

  await t.test("the stored Markdown has choices, the fix, differences and files", () => {
    assert.match(markdown, /\*\*Not approved · Deadlock[^]*## Your choices[^]*--fix F1\n/);
    assert.ok(markdown.includes("[F1](#f1--open--major--srcchargejs13)"));
    assert.ok(markdown.includes("### F1 · open · major · `src/charge.js:13`"));
    assert.match(
      markdown,
      /\*\*Before\*\*[^]*> 6 \|.*randomUUID[^]*\*\*After[^]*\+ 10 \|.*paymentId/,
    );
    assert.match(markdown, /## Files reviewed\n\n.*\n> src\/charge\.js \(new\)/);
    assert.match(markdown, /## Round 2[^]*> ```diff[^]*> -.*randomUUID/);
    assert.ok(!markdown.includes(SECRET));
  });

  await t.test("only the Markdown's record of the rounds keeps the fixed words", () => {
    const [top, record] = markdown.split("\n## Round 1\n");
    assert.doesNotMatch(top, INTERNAL_WORDS);
    assert.match(record, /deny_read[^]*USER DECISION: [^]*exec_failed/);
  });

  await t.test(
    "JSON holds the text and history of closed findings, and SARIF the open ones",
    async () => {
      const { closed_findings, closed_minor_defects } = JSON.parse(await rig.report("json"));
      const [{ id, status, severity, title, line, history }] = closed_findings;
      assert.deepEqual([id, status, severity, line], ["F2", "resolved", "critical", 6]);
      assert.match(title, /charges the customer twice/);
      assert.deepEqual(
        history.map(({ round, action }) => `${round} ${action}`),
        ["1 raised", "2 resolved"],
      );
      assert.deepEqual([closed_findings.length, closed_minor_defects], [2, undefined]);
      const { results } = validRun(await rig.report("sarif"));
      assert.deepEqual(
        results.map(({ properties }) => properties.id),
        ["F1", "M1"],
      );
    },
  );

  await t.test(
    "with the stored texts gone, the old code is not passed off as the fix",
    async () => {
      rmSync(join(rig.sandbox.clonstHome, "logs", "raw"), { recursive: true });
      assert.match(await rig.report("markdown"), /\*\*Before the fix\*\*[^]*randomUUID/);
      assert.match(await rig.report("html"), /3 files reviewed.*names are no longer stored/);
    },
  );
});

test("the code before a fix is the code that the finding was raised on", async (t) => {
  const { sandbox, round, report } = reportRig(t);
  sandbox.commit({ "pay.js": "pay(amount);\n" });
  sandbox.write({ "pay.js": "pay(amount * 2);\n", "other.js": "other();\n" });
  await round(objection([demand("Doubled", { file: "pay.js", quote: "amount * 2" })]));
  sandbox.write({ "pay.js": "pay(amount * 3);\n" });
  await round(objection([], { F1: "upheld" }));
  sandbox.write({ "pay.js": "pay(amount);\n" });
  await round(approval({ F1: "resolved" }));
  const markdown = await report("markdown");
  assert.match(
    markdown,
    /Before\*\*\n\n.*\n.*amount \* 2[^]*After, in round 3.*\n\n.*\n.*pay\(amount\);/,
  );
  assert.match(markdown, /## Round 3[^]*pay\.js \(change undone\)/);
});

test("a review in parts names the part of each file and answer, and a large change stays in bounds", async (t) => {
  const { sandbox, round, report } = reportRig(t, { max_subject_bytes: 900_000 });
  const lines = (name) =>
    Array.from(
      { length: 1200 },
      (_, line) => `export const ${name}Value${line} = compute(${line});\n`,
    );
  const names = Array.from({ length: 40 }, (_, index) => `file${index}`);
  sandbox.commit();
  sandbox.write(Object.fromEntries(names.map((name) => [`${name}/a.js`, lines(name).join("")])));
  const { stdout } = await round(
    approval({}, { risks_identified: ["It may be slow."] }),
    "--split",
  );
  assert.match(stdout, /^Approved by local \(parts 1, 2, 3\)$/m);
  const html = await report("html");
  assert.match(html, /Part 3<.*file9\/a\.js[^]*<h4>local \(part 3\)/);
  assert.equal(html.split("It may be slow.").length, 2);
  assert.match(html, /goes on for 901 more lines[^]*no room for its difference/);
  assert.ok(html.length < 1_500_000, `${html.length} characters`);
  assert.match(await report("markdown"), /### local \(part 2\) · APPROVED/);
});

test("the page of a journal of format 1 shows its rounds' differences", async (t) => {
  const { sandbox, clonst } = reportRig(t);
  const fixture = join(repositoryRoot, "test", "fixtures", "format-1");
  cpSync(join(fixture, "home"), sandbox.clonstHome, { recursive: true });
  const [change] = JSON.parse(readFileSync(join(fixture, "results.json"), "utf8"));
  const { stdout } = await clonst(["report", change.thread_id, "--format", "html"]);
  assert.match(stdout, /files? reviewed[^]*class="line added"/);
});

test("a failure is told in plain words, with a time that a person reads", () => {
  const out = {
    ...built.failure("quota_exhausted", "Out."),
    retry_at: "2026-03-09T14:00:00+02:00",
  };
  const turns = [{ failure: out }, { seat: "codex", reviewer: "local", answer: built.approval() }];
  const html = renderHtml(built.play(built.open(), turns), built.PATHS);
  assert.match(html, /in place of codex \(out of quota\)[^]*9 Mar 2026, 12:00 UTC/);
  assert.doesNotMatch(html, INTERNAL_WORDS);
  assert.equal(
    inPlainWords("renamed from a secret file (deny_read)"),
    "renamed from a secret file",
  );
});
