// A client that gives up on a call by its own time limit, and an author that repeats the call.

import assert from "node:assert/strict";
import test from "node:test";
import { approval, objection } from "../support/answers.ts";
import { until } from "../support/sandbox.ts";
import { reviewRig, startServer } from "../support/server.ts";

/** What Claude Code and Gemini CLI send. */
const TIMEOUTS = ["SdkError: Request timed out", "McpError: MCP error -32001: Request timed out"];
const PLAN = { content: "Drop the column." };
const FILES = { target: { scope: "files", paths: ["pay.js"] } };

/** Makes a call and cancels it once the model is asked. */
async function cutOff({ review, model }, args, reason = TIMEOUTS[0]) {
  const asked = model.requests.length;
  const client = new AbortController();
  const call = review(args, { signal: client.signal });
  await until(() => model.requests.length > asked);
  client.abort(reason);
  await assert.rejects(call);
}

/** Repeats a call, and resolves once it waits for the earlier round. */
async function join({ review }, args, options = {}) {
  const joined = Promise.withResolvers();
  const result = review(args, { ...options, onprogress: joined.resolve });
  await joined.promise;
  return { result };
}

const roundEnd = ({ status }) =>
  until(async () => (await status()).reviews[0].state !== "running", "the round's end");

test("after a timeout the round goes on, and clonst_status collects it", async (t) => {
  const held = Promise.withResolvers();
  const rig = await reviewRig(t, [() => held.promise, objection(["Race"])]);
  await cutOff(rig, PLAN, TIMEOUTS[1]);
  const [{ thread_id, state }] = (await rig.status()).reviews;
  assert.equal(state, "running");
  held.resolve(approval());
  assert.equal((await rig.status({ thread_id, wait_seconds: 120 })).consensus, true);
  assert.equal(rig.model.requests.length, 1);
  // The result was collected, so the same words are now a new review.
  assert.notEqual((await rig.review(PLAN)).thread_id, thread_id);
});

test("the same call joins its running round, in round 1 and later, however often it times out", async (t) => {
  const [first, second] = [Promise.withResolvers(), Promise.withResolvers()];
  const rig = await reviewRig(t, [() => first.promise, () => second.promise]);
  // The client's own timer, which here fires before the round has started.
  await assert.rejects(rig.review(PLAN, { timeout: 1 }), /timed out/);
  await assert.rejects(rig.review(PLAN, { timeout: 1 }), /timed out/);
  const { status, thread_id } = await rig.review({ ...PLAN, wait_seconds: 0 });
  assert.equal(status, "running");
  first.resolve(objection(["No rollback"]));
  assert.deepEqual((await rig.review(PLAN)).required_changes, ["F1 [major]: No rollback"]);

  const fix = { thread_id, content: "Back up.", responses: [{ id: "F1", action: "fixed" }] };
  await cutOff(rig, fix);
  assert.equal((await rig.review({ ...fix, content: "Other." })).kind, "busy");
  const { result } = await join(rig, fix);
  second.resolve(approval({ F1: "resolved" }));
  assert.deepEqual([(await result).round, (await result).consensus], [2, true]);
  assert.deepEqual([rig.model.requests.length, (await rig.status()).reviews.length], [2, 1]);
});

test("the same call gets a finished result from a new server, but only for the same subject", async (t) => {
  const held = Promise.withResolvers();
  const rig = await reviewRig(t, [() => held.promise, objection(["Wrong fee"])]);
  rig.sandbox.write({ "pay.js": "fee = 1\n" });
  await cutOff(rig, FILES);
  held.resolve(approval());
  await roundEnd(rig);
  await rig.client.close();

  const { review } = await startServer(rig.sandbox);
  rig.sandbox.write({ "pay.js": "fee = 2\n" });
  assert.equal((await review(FILES)).consensus, false);
  rig.sandbox.write({ "pay.js": "fee = 1\n" });
  assert.equal((await review(FILES)).consensus, true);
  assert.equal(rig.model.requests.length, 2);
});

test("a failure that nobody saw is reported once before the call is paid for again", async (t) => {
  const held = Promise.withResolvers();
  const rig = await reviewRig(t, [() => held.promise, approval()]);
  await cutOff(rig, PLAN);
  held.resolve({ error: "quota" });
  await roundEnd(rig);
  assert.deepEqual(
    [(await rig.review(PLAN)).kind, rig.model.requests.length],
    ["quota_exhausted", 1],
  );
  assert.equal((await rig.review(PLAN)).consensus, true);
});

test("the user's stop ends a round that the same call has joined, and the call can be made again", async (t) => {
  const rig = await reviewRig(t, [{ hang: true }, approval()]);
  await cutOff(rig, PLAN);
  const escape = new AbortController();
  const { result } = await join(rig, PLAN, { signal: escape.signal });
  escape.abort();
  await assert.rejects(result);
  await rig.model.requests[0].closed;
  await roundEnd(rig);
  assert.equal((await rig.review(PLAN)).consensus, true);
  assert.equal((await rig.status()).reviews.length, 1);
});

test("the setting wait_seconds is the default, and a call's own wait comes first", async (t) => {
  const script = () => approval();
  const { review } = await reviewRig(t, script, { config: { wait_seconds: 0 } });
  assert.equal((await review(PLAN)).status, "running");
  assert.equal((await review({ content: "Another plan.", wait_seconds: 120 })).consensus, true);
});
