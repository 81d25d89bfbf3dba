import assert from "node:assert/strict";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { until } from "../support/sandbox.ts";
import { reviewRig, startServer } from "../support/server.ts";

test("a round outlives a short wait, is busy meanwhile, and is collected from any server", async (t) => {
  const held = Promise.withResolvers();
  const { review, status, sandbox, model } = await reviewRig(t, [() => held.promise]);
  const other = await startServer(sandbox);
  const running = await review({ content: "v1", wait_seconds: 0 });
  const { thread_id } = running;
  assert.deepEqual([running.status, running.consensus], ["running", false]);
  assert.deepEqual(
    [(await review({ thread_id })).kind, (await other.review({ thread_id })).kind],
    ["busy", "busy"],
  );
  assert.deepEqual(
    [(await status({ thread_id })).status, (await other.status()).reviews[0].state],
    ["running", "running"],
  );
  held.resolve(objection(["Race"]));
  const result = await other.status({ thread_id, wait_seconds: 120 });
  assert.deepEqual([result.round, result.should_reinvoke, model.requests.length], [1, true, 1]);
});

test("progress says what the reviewer does, and keeps coming while it is silent", async (t) => {
  const messages = [];
  const heartbeat = () =>
    until(() => messages.some((message) => / \(([5-9]|\d\d+) s\)$/.test(message))).then(() =>
      approval(),
    );
  const { review, sandbox } = await reviewRig(t, [{ command: "cat pay.js" }, heartbeat], {
    config: { project_reads: "shell" },
  });
  sandbox.write({ "pay.js": "charge()\n" });
  const result = await review(
    { content: "v1", project_path: "~/project" },
    { onprogress: ({ message }) => messages.push(message) },
  );
  assert.equal(result.consensus, true);
  assert.match(messages.join("\n"), /codex: reviewing round 1[^]*cat pay\.js/);
});

test("cancelling ends that reviewer alone, by the client or from another server, and the round can be run again", async (t) => {
  const { review, status, sandbox, model } = await reviewRig(t, [
    { hang: true },
    { hang: true },
    approval(),
  ]);
  const { thread_id } = await review({ content: "first", wait_seconds: 0 });
  await until(() => model.requests.length === 1);
  const escape = new AbortController();
  const second = review({ content: "second" }, { signal: escape.signal });
  await until(() => model.requests.length === 2);
  escape.abort();
  await assert.rejects(second);
  await model.requests[1].closed;
  assert.equal((await status({ thread_id })).status, "running");

  const other = await startServer(sandbox);
  assert.equal((await other.status({ thread_id, cancel: true })).status, "interrupted");
  await model.requests[0].closed;
  assert.equal((await review({ thread_id })).consensus, true);
});

test("cancel closes an idle review unapproved, and a later call opens it again", async (t) => {
  const { review, status } = await reviewRig(t, [
    objection(["Race"]),
    approval({ F1: "resolved" }),
  ]);
  const { thread_id } = await review({ content: "v1" });
  const closed = await status({ thread_id, cancel: true });
  assert.deepEqual(
    [closed.status, closed.consensus, (await status()).reviews[0].state],
    ["closed", false, "closed"],
  );
  assert.equal((await review({ thread_id, content: "v2" })).consensus, true);
});

for (const how of ["SIGINT", "SIGTERM", "closing stdin"]) {
  test(
    `${how} ends the reviewer with the server`,
    { skip: process.platform === "win32" && how !== "closing stdin" },
    async (t) => {
      const { review, sandbox, model, client, pid } = await reviewRig(t, [{ hang: true }]);
      const { thread_id } = await review({ content: "v1", wait_seconds: 0 });
      await until(() => model.requests.length === 1);
      if (how === "closing stdin") await client.close();
      else process.kill(pid, how);
      await model.requests[0].closed;
      assert.equal(
        (await (await startServer(sandbox)).status({ thread_id, wait_seconds: 60 })).status,
        "interrupted",
      );
    },
  );
}
