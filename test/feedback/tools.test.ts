import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { feedbackResultSchema, topicsResultSchema } from "../../src/feedback/results.ts";
import { builtProgram } from "../support/sandbox.ts";
import { scriptCodex, startServer } from "../support/server.ts";
import { remarkHome } from "./remarks.ts";

test("the remark tools start no process, and no remark reaches a reviewer", async (t) => {
  const { sandbox } = remarkHome(t);
  const model = await scriptCodex(sandbox, [
    { verdict: "CHANGES_NEEDED", required_changes: ["Handle an empty list"] },
    {
      verdict: "APPROVED",
      required_changes: [],
      rulings: [{ id: "F1", ruling: "resolved", reason: "Done" }],
    },
  ]);
  const log = join(sandbox.home, "processes");
  writeFileSync(log, "");
  const { call, review } = await startServer(sandbox, {
    env: { PROCESS_LOG: log },
    command: [
      process.execPath,
      "--import",
      import.meta.resolve("./log-processes.ts"),
      builtProgram,
      "mcp",
    ],
  });
  const remark = { remark: "ZEBRA remark", topic: "ZEBRA topic", description: "ZEBRA line" };
  for (let times = 0; times < 3; times++) {
    feedbackResultSchema.strict().parse(await call("clonst_feedback", remark));
  }
  for (const args of [
    { action: "list" },
    { action: "search", query: "zebra", limit: "5" },
    { action: "describe", topic: remark.topic, description: "ZEBRA again" },
  ]) {
    assert.equal(
      topicsResultSchema.strict().parse(await call("clonst_topics", args)).topics[0].count,
      3,
    );
  }
  // Where there is no /proc, the lock asks the system when a process started.
  const allowed = process.platform === "linux" ? /^$/ : /^$|\b(ps|powershell\.exe)$/i;
  for (const program of readFileSync(log, "utf8").split("\n")) assert.match(program, allowed);

  writeFileSync(log, "");
  const { thread_id } = await review({ content: "Plan: sum the list." });
  await call("clonst_feedback", remark);
  assert.equal(
    (await review({ thread_id, content: "Plan: sum the list, or give 0." })).consensus,
    true,
  );
  assert.notEqual(readFileSync(log, "utf8"), "", "the log does show a process that is started");
  assert.match(model.requests[1].history, /or give 0/);
  for (const { body } of model.requests) assert.doesNotMatch(JSON.stringify(body), /zebra/i);
});

test("deleting the file purges every remark while the server runs", async (t) => {
  const { sandbox, home } = remarkHome(t);
  const { call } = await startServer(sandbox);
  await call("clonst_feedback", { remark: "Too slow", topic: "slow" });
  assert.equal((await call("clonst_topics", { query: "slow" })).total, 1);
  rmSync(home.feedback);
  assert.deepEqual(readdirSync(home.root), []);
  assert.equal((await call("clonst_topics", { query: "slow" })).total, 0);
  assert.equal((await call("clonst_feedback", { remark: "Again", topic: "slow" })).count, 1);
});

test("an argument that is too long, empty or of the wrong type is refused by name, and nothing is stored", async (t) => {
  const { sandbox, home } = remarkHome(t);
  const { call } = await startServer(sandbox);
  const remark = (more) => ["clonst_feedback", { remark: "Too slow", topic: "slow", ...more }];
  const topics = (args) => ["clonst_topics", args];
  const refusals = [
    [remark({ remark: "x".repeat(2001) }), /`remark`.*2000/],
    [remark({ remark: "" }), /`remark` is empty/],
    [remark({ remark: " \n\u200b" }), /`remark` is empty/],
    [remark({ remark: 7 }), /`remark`.*string/],
    [remark({ remark: null }), /`remark` is required/],
    [remark({ topic: "x".repeat(81) }), /`topic`.*80/],
    [remark({ topic: " - " }), /`topic` is empty/],
    [remark({ topic: ["slow"] }), /`topic`.*string/],
    [remark({ topic: "a\nb" }), /`topic` must be one line/],
    [remark({ description: "x".repeat(201) }), /`description`.*200/],
    [remark({ description: "a\u001b[2J" }), /`description` must be one line/],
    [topics({ action: "delete" }), /`action`.*list, search, describe/],
    [topics({ action: "search" }), /needs `query`/],
    [topics({ action: "search", query: " " }), /`query` is empty/],
    [topics({ action: "describe", topic: "slow" }), /needs `topic` and `description`/],
    [topics({ action: "describe", topic: "slow", description: "Waiting" }), /no topic "slow"/],
    [topics({ topic: "slow" }), /belong to `action: "describe"`/],
    [topics({ limit: 0 }), /`limit`/],
  ];
  for (const [[tool, args], expected] of refusals) {
    const { kind, message } = await call(tool, args);
    assert.equal(kind, "invalid_input", JSON.stringify(args));
    assert.match(message, expected);
  }
  assert.equal(existsSync(home.feedback), false);
});

test("clonst_feedback costs a conversation under 650 bytes, and both tools warn off code and secrets", async (t) => {
  const { client } = await startServer(remarkHome(t).sandbox);
  const { tools } = await client.listTools();
  const named = (wanted) => tools.find(({ name }) => name === wanted);
  const { name, description, inputSchema } = named("clonst_feedback");
  assert.ok(Buffer.byteLength(name + description + JSON.stringify(inputSchema)) < 650);
  for (const text of [description, named("clonst_topics").description]) {
    assert.match(text, /no code or secrets/i);
  }
});
