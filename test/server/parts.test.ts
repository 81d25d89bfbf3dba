// A large change through the real Codex.

import assert from "node:assert/strict";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { until } from "../support/sandbox.ts";
import { reviewRig, startServer } from "../support/server.ts";

const target = { scope: "uncommitted" };

function writeModules(sandbox, count) {
  const source = (n) =>
    Array.from({ length: 200 }, (_, line) => `const v${line} = compute(${n}, ${line}, 10);\n`).join(
      "",
    );
  const files = Array.from({ length: count }, (_, n) => [`src/m${n % 20}/f${n}.js`, source(n)]);
  sandbox.commit();
  sandbox.write(Object.fromEntries(files));
  return Object.fromEntries(files);
}

test("a 2 MB change of 300 files reaches consensus in parts, and a one-line fix costs one turn", async (t) => {
  const faulty = "const v7 = compute(42, 7, 10);";
  const { review, sandbox, model } = await reviewRig(t, ({ prompt }) => {
    if (prompt.includes("Round 2")) return approval({ F1: "resolved" });
    return prompt.includes(faulty) ? objection([demand("Wrong", { quote: faulty })]) : approval();
  });
  const files = writeModules(sandbox, 300);
  assert.ok(Object.values(files).join("").length > 2_000_000);
  const progress = [];
  const onprogress = ({ message }) => progress.push(message);

  const first = await review({ target, split: true }, { onprogress });
  const path = "src/m2/f42.js";
  assert.deepEqual(
    first.findings.map(({ file, line }) => [file, line]),
    [[path, 8]],
  );
  assert.equal(model.requests.length, first.parts.length);
  for (const { part } of first.parts) {
    assert.match(progress.join("\n"), new RegExp(`part ${part} `));
  }

  sandbox.write({ [path]: files[path].replace(faulty, "const v7 = 0;") });
  const second = await review({ thread_id: first.thread_id });
  assert.deepEqual([second.consensus, model.requests.length], [true, first.parts.length + 1]);
  assert.ok(model.requests.at(-1).prompt.length < 5000);
});

/** Of six parts, two are finished and two are running when the server is killed. */
async function killedRound(t) {
  const config = { max_subject_bytes: 8000, parallel_parts: 2 };
  const released = Promise.withResolvers();
  const script = (_, index) => (index < 2 ? approval() : released.promise);
  const rig = await reviewRig(t, script, { config });
  writeModules(rig.sandbox, 6);

  const doomed = await startServer(rig.sandbox);
  const call = assert.rejects(doomed.review({ target, split: true }));
  await until(() => rig.model.requests.length === 4, "two finished parts and two running ones");
  await doomed.kill();
  await call;
  released.resolve(approval());

  const [{ thread_id }] = (await rig.status()).reviews;
  const reviewOnceFree = (request) =>
    until(async () => {
      const attempt = await rig.review(request);
      return attempt.kind !== "busy" && attempt;
    });
  return { model: rig.model, thread_id, reviewOnceFree };
}

test("a kill in the middle loses no finished part, and none is paid for twice", async (t) => {
  const { model, thread_id, reviewOnceFree } = await killedRound(t);
  const result = await reviewOnceFree({ thread_id });
  assert.deepEqual([result.round, result.consensus, model.requests.length], [1, true, 6]);
});

test("an author that never learnt the id repeats its call, and pays for no part twice", async (t) => {
  const { model, thread_id, reviewOnceFree } = await killedRound(t);
  const result = await reviewOnceFree({ target, split: true });
  assert.deepEqual(
    [result.thread_id, result.consensus, model.requests.length],
    [thread_id, true, 6],
  );
  assert.notEqual((await reviewOnceFree({ target, split: true })).thread_id, thread_id);
});

test("after a kill, a call with another goal gets a review of its own", async (t) => {
  const { thread_id, reviewOnceFree } = await killedRound(t);
  const result = await reviewOnceFree({ target, split: true, context: "Another goal." });
  assert.equal(result.consensus, true);
  assert.notEqual(result.thread_id, thread_id);
});
