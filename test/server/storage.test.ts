import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { builtProgram, until, writeFiles } from "../support/sandbox.ts";
import { reportOf, reviewRig, startServer } from "../support/server.ts";

test("a torn last line loses nothing before or after it", async (t) => {
  const { review, status } = await reviewRig(t, [
    objection(["Race"]),
    approval({ F1: "resolved" }),
  ]);
  const { thread_id, session_log } = await review({ content: "v1" });
  fs.appendFileSync(session_log, '{"clonst":1,"at":"2026-01-01T00:00:00Z","type":"submi');
  assert.equal((await status({ thread_id })).required_changes.length, 1);
  assert.equal((await review({ thread_id, content: "v2" })).consensus, true);
  assert.equal((await status({ thread_id })).round, 2);
});

test("a newer, damaged or foreign journal is refused by name and left alone", async (t) => {
  const { review, status, sandbox, model } = await reviewRig(t, [approval()]);
  const { thread_id, session_log } = await review({ content: "v1" });
  const whole = fs.readFileSync(session_log, "utf8");
  for (const [text, pattern] of [
    [`${whole}{"clonst":3,"type":"novel"}\n`, /format 3/],
    [whole.replace('"round_started"', '"round_sta'), /damaged at line 3/],
    ['{"event":"session_start"}\n', /not begin like a journal/],
    ["some other program's notes", /not begin like a journal/],
  ]) {
    fs.writeFileSync(session_log, text);
    const refused = await review({ thread_id, content: "v2" });
    assert.equal(refused.kind, "invalid_input");
    assert.ok(refused.message.includes(session_log));
    assert.match(refused.message, pattern);
    assert.equal(fs.readFileSync(session_log, "utf8"), text);
  }
  writeFiles(sandbox.clonstHome, {
    "logs/notes.txt": "x",
    [`logs/${randomUUID()}.jsonl/inner`]: "x",
    "logs/unfinished/.DS_Store": "x",
  });
  assert.deepEqual([(await status()).reviews, model.requests.length], [[], 1]);
});

test("where the journal cannot be written no reviewer starts, and a report that cannot be fails nothing", async (t) => {
  const { review, sandbox, model } = await reviewRig(t, [approval()]);
  writeFiles(sandbox.clonstHome, { logs: "a file in the way", reports: "another" });
  const refused = await review({ content: "v1" });
  assert.deepEqual(
    [refused.kind, /CLONST_HOME/.test(refused.hint), model.requests.length],
    ["storage_failed", true, 0],
  );
  fs.rmSync(join(sandbox.clonstHome, "logs"));
  const result = await review({ content: "v1" });
  assert.deepEqual([result.consensus, result.report_path], [true, null]);
  assert.match(result.report_error, /could not be written/);
});

test(
  "a disk that fills up in mid-line starts no reviewer, and the review goes on once there is room",
  { skip: process.platform === "win32" },
  async (t) => {
    const { review, sandbox, model } = await reviewRig(t, [
      objection(["Race"]),
      approval({ F1: "resolved" }),
    ]);
    const { thread_id } = await review({ content: "v1" });
    const limited = [
      "sh",
      "-c",
      'trap "" XFSZ; ulimit -f 16; exec "$0" "$1" mcp',
      process.execPath,
      builtProgram,
    ];
    const full = await startServer(sandbox, {
      command: limited,
      env: { NODE_DISABLE_COMPILE_CACHE: "1" },
    });
    const call = { thread_id, content: "v2", changes_made: "Locked the row. ".repeat(2000) };
    assert.deepEqual(
      [(await full.review(call)).kind, model.requests.length],
      ["storage_failed", 1],
    );
    assert.equal((await review(call)).consensus, true);
  },
);

test("purging while a round runs ends it and leaves nothing, and the server goes on", async (t) => {
  const { review, status, sandbox, model } = await reviewRig(t, [
    approval(),
    { hang: true },
    approval(),
  ]);
  await review({ content: "v1" });
  const running = review({ content: "A private plan." });
  await until(() => model.requests.length === 2);
  for (const folder of ["logs", "reports"]) {
    fs.rmSync(join(sandbox.clonstHome, folder), { recursive: true, maxRetries: 5 });
  }
  assert.match((await running).message, /purged/);
  await model.requests[1].closed;
  assert.deepEqual(fs.readdirSync(sandbox.clonstHome), []);
  assert.deepEqual((await status()).reviews, []);
  assert.equal((await review({ content: "v1" })).consensus, true);
});

test("an author that lost its context finds its review, also once the index is deleted", async (t) => {
  const { review, status, sandbox } = await reviewRig(t, [approval(), objection(["Race"])]);
  sandbox.commit({ "pay.js": "old\n" });
  sandbox.write({ "pay.js": "new\n" });
  await review({ content: "A plan." });
  const { thread_id } = await review({
    target: { scope: "uncommitted" },
    context: "Charge once\nand more",
  });
  const { reviews } = await status();
  const { root, branch, goal, state } = reviews[0];
  assert.deepEqual(
    [reviews[0].thread_id, root, branch, goal, state],
    [thread_id, sandbox.project, "main", "Charge once", "continue"],
  );
  fs.rmSync(join(sandbox.clonstHome, "logs", "index"), { recursive: true });
  assert.deepEqual((await status()).reviews, reviews);
});

test("8 servers on one home run 40 reviews at once, and every journal, report and total is right", async (t) => {
  const script = ({ prompt }) => {
    const number = Number(/Plan number (\d+)/.exec(prompt)[1]);
    return {
      json: approval({}, { critique: `About plan ${number}.` }),
      usage: { input: 1000 + number },
    };
  };
  const { sandbox, model } = await reviewRig(t, script);
  const servers = await Promise.all(Array.from({ length: 8 }, () => startServer(sandbox)));
  const results = await Promise.all(
    Array.from({ length: 40 }, (_, n) => servers[n % 8].review({ content: `Plan number ${n}` })),
  );
  for (const [n, result] of results.entries()) {
    assert.deepEqual(
      [result.consensus, result.total_usage?.input_tokens],
      [true, 1000 + n],
      JSON.stringify(result),
    );
    assert.ok(reportOf(result).includes(`About plan ${n}.`));
    assert.deepEqual(await servers[(n + 1) % 8].status({ thread_id: result.thread_id }), result);
  }
  assert.equal(model.requests.length, 40);
});

test("an index that cannot be used stops nothing", async (t) => {
  const { review, status, sandbox } = await reviewRig(t, () => approval());
  await review({ content: "v1" });
  const touched = join(sandbox.clonstHome, "logs", "index", "touched.jsonl");
  fs.rmSync(touched);
  writeFiles(touched, { inner: "a folder in its place" });
  assert.equal((await status()).reviews.length, 1);
  assert.equal((await review({ content: "v2" })).consensus, true);
  assert.equal((await status()).reviews.length, 2);
});

test(
  "a purge while the subject is being read leaves none of it behind",
  { skip: process.platform === "win32" },
  async (t) => {
    const { review, sandbox } = await reviewRig(t, [objection(["Race"])]);
    sandbox.commit({ "a.js": "one\n" });
    sandbox.write({ "a.js": "two\n" });
    const { thread_id } = await review({ target: { scope: "uncommitted" } });
    sandbox.write({ "a.js": "A private revision.\n" });
    const bin = join(sandbox.home, "bin");
    writeFiles(bin, {
      git: `#!/bin/sh\nrm -rf "${sandbox.clonstHome}" 2>/dev/null\nPATH="${sandbox.env.PATH}" exec git "$@"\n`,
    });
    fs.chmodSync(join(bin, "git"), 0o755);
    const purging = await startServer(sandbox, { env: { PATH: `${bin}:${sandbox.env.PATH}` } });
    assert.match((await purging.review({ thread_id })).message, /purged/);
    const left = fs.readdirSync(sandbox.clonstHome, { recursive: true, withFileTypes: true });
    assert.deepEqual(
      left.filter((entry) => entry.isFile()),
      [],
    );
  },
);
