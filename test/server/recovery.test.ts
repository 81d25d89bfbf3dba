import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { processIdentity } from "../../src/system/process.ts";
import { approval, objection, question } from "../support/answers.ts";
import { repositoryRoot, until } from "../support/sandbox.ts";
import { reportOf, reviewRig, startServer, statusesOf } from "../support/server.ts";

const linuxOnly = { skip: process.platform !== "linux" };
const preload = `--require ${JSON.stringify(join(repositoryRoot, "test/support/kill-at.cjs"))}`;

/** Processes that a reviewer of this sandbox started, or is. */
function reviewersOf({ home }) {
  const pids = readdirSync("/proc").filter((pid) => {
    try {
      const variables = readFileSync(`/proc/${pid}/environ`, "utf8").split("\0");
      return variables.includes(`HOME=${home}`) && variables.includes("CLONST_CHILD=1");
    } catch {
      return false;
    }
  });
  return pids.map(Number);
}

/** Takes pids that were found earlier: a process loses its environment before it has ended. */
const endOf = (pids) =>
  until(() => pids.every((pid) => processIdentity(pid) === null), "the reviewer's end");

const STEPS = [
  "before submitted",
  "during round_started",
  "after round_started",
  "after turn_started",
  "after mark",
  "before pid",
  "after pid",
  "before exitCode",
  "during turn_finished",
  "after turn_finished",
  "after round_finished",
  "before collected",
];

test(
  "killed at each step of a round, the review is whole, and its answer is paid for once",
  linuxOnly,
  async (t) => {
    const { review, status, sandbox, model } = await reviewRig(t, ({ prompt }) =>
      prompt.includes("Round 1")
        ? objection(["Race", "Leak"])
        : objection([], { F1: "resolved", F2: "upheld" }),
    );
    for (const step of STEPS) {
      const { thread_id } = await review({ content: "v1" });
      const paid = model.requests.length;
      const responses = [
        { id: "F1", action: "fixed" },
        { id: "F2", action: "rejected", reason: "It is pooled." },
      ];
      const call = { thread_id, content: "v2", responses };
      const doomed = await startServer(sandbox, { env: { NODE_OPTIONS: preload, KILL_AT: step } });
      await assert.rejects(doomed.review(call), undefined, step);

      const result = await until(async () => {
        const attempt = await review(call);
        return attempt.kind !== "busy" && attempt;
      });
      assert.deepEqual(
        [result.round, statusesOf(result), result.should_reinvoke],
        [2, { F1: "resolved", F2: "open" }, true],
        step,
      );
      assert.deepEqual(
        [model.requests.length - paid, result.total_usage.output_tokens],
        [1, 200],
        step,
      );
      assert.equal(reportOf(result).includes("It is pooled."), true, step);
      assert.equal((await status()).reviews[0].state, "continue", step);
      assert.deepEqual(reviewersOf(sandbox), [], step);
    }
  },
);

test(
  "a recovered approval counts for the snapshot that it was given, and no other",
  linuxOnly,
  async (t) => {
    const held = Promise.withResolvers();
    const { review, sandbox, model, kill } = await reviewRig(t, [
      () => held.promise,
      objection(["Race"]),
    ]);
    const { thread_id } = await review({ content: "v1", wait_seconds: 0 });
    await until(() => model.requests.length === 1);
    const orphans = reviewersOf(sandbox);
    assert.notDeepEqual(orphans, []);
    await kill();
    const next = await startServer(sandbox);
    assert.equal((await next.review({ thread_id })).kind, "busy");
    assert.equal((await next.status()).reviews[0].state, "running");
    held.resolve(approval());
    await endOf(orphans);
    const result = await next.review({ thread_id, content: "v2" });
    assert.deepEqual([result.round, result.consensus, model.requests.length], [2, false, 2]);
  },
);

test(
  "a recovered answer that needs a follow-up pays for the follow-up alone",
  linuxOnly,
  async (t) => {
    const { review, status, sandbox, model } = await reviewRig(t, [
      { text: "Looks fine." },
      approval(),
    ]);
    const doomed = await startServer(sandbox, {
      env: { NODE_OPTIONS: preload, KILL_AT: "after turn_finished" },
    });
    await assert.rejects(doomed.review({ content: "v1" }));
    const [{ thread_id, state }] = (await status()).reviews;
    assert.deepEqual(
      [state, (await status({ thread_id })).status, model.requests.length],
      ["interrupted", "interrupted", 1],
    );
    const result = await review({ thread_id });
    assert.deepEqual([result.round, result.consensus, model.requests.length], [1, true, 2]);
  },
);

test(
  "a reviewer left past its deadline is ended by the next Clonst, whichever review that is asked about",
  linuxOnly,
  async (t) => {
    const { review, sandbox, model, kill } = await reviewRig(t, () => ({ hang: true }));
    const { thread_id } = await review({ content: "v1", wait_seconds: 0 });
    await until(() => model.requests.length === 1);
    const orphans = reviewersOf(sandbox);
    assert.notDeepEqual(orphans, []);
    await kill();
    const next = await startServer(sandbox);
    assert.equal((await next.status()).reviews[0].state, "running");
    const journal = join(sandbox.clonstHome, "logs", `${thread_id}.jsonl`);
    writeFileSync(journal, readFileSync(journal, "utf8").replace(/"deadline":\d+/, '"deadline":1'));
    assert.equal((await next.status()).reviews[0].state, "interrupted");
    await endOf(orphans);
    assert.equal((await next.status({ thread_id })).status, "interrupted");
  },
);

test(
  "a revision that arrives while an earlier round is being finished is busy, never passed off as running",
  linuxOnly,
  async (t) => {
    const held = Promise.withResolvers();
    const { review, status, sandbox } = await reviewRig(t, [
      { text: "Looks fine." },
      () => held.promise,
      objection(["Race"]),
    ]);
    const doomed = await startServer(sandbox, {
      env: { NODE_OPTIONS: preload, KILL_AT: "after turn_finished" },
    });
    await assert.rejects(doomed.review({ content: "v1" }));
    const [{ thread_id }] = (await status()).reviews;
    assert.match(
      (await review({ thread_id, content: "v2", wait_seconds: 0 })).message,
      /not recorded/,
    );
    held.resolve(approval());
    assert.equal((await status({ thread_id, wait_seconds: 120 })).round, 1);
    assert.equal((await review({ thread_id, content: "v2" })).consensus, false);
  },
);

test("a shutdown during the follow-up does not spend the round", linuxOnly, async (t) => {
  const { review, sandbox, model, pid } = await reviewRig(t, [
    { text: "Looks fine." },
    { hang: true },
    approval(),
  ]);
  const { thread_id } = await review({ content: "v1", max_rounds: 1, wait_seconds: 0 });
  await until(() => model.requests.length === 2);
  process.kill(pid, "SIGTERM");
  const next = await startServer(sandbox);
  assert.equal((await next.status({ thread_id, wait_seconds: 60 })).status, "interrupted");
  assert.equal((await next.review({ thread_id })).consensus, true);
});

test(
  "a first round that is killed at once is listed, and its question can be answered through the context",
  linuxOnly,
  async (t) => {
    const { review, status, sandbox } = await reviewRig(t, [
      approval(),
      objection([], {}, { questions: [question("Euros?")] }),
      approval(),
    ]);
    await review({ content: "Another review." });
    await status();
    const killed = async (KILL_AT, call) =>
      assert.rejects(
        (await startServer(sandbox, { env: { NODE_OPTIONS: preload, KILL_AT } })).review(call),
      );
    await killed("after round_started", { content: "v1" });
    const [{ thread_id, state }] = (await status()).reviews;
    assert.equal(state, "interrupted");
    await killed("before collected", { thread_id });
    assert.equal(
      (await review({ thread_id, content: "v2", context: "Written before the question." })).kind,
      "decision_pending",
    );
    assert.equal((await review({ thread_id, context: "Euros, says the user." })).consensus, true);
  },
);
