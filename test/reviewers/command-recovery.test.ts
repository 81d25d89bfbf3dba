import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { processIdentity } from "../../src/system/process.ts";
import { approval } from "../support/answers.ts";
import { createSandbox, until } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";

/** Approves at once, then waits for a file that holds its exit status. */
const PROGRAM = `const [, answer, starts, release] = process.argv;
  console.log(answer);
  fs.appendFileSync(starts, process.pid + " ");
  setInterval(() => { const status = fs.existsSync(release) && fs.readFileSync(release, "utf8"); if (status) process.exit(+status); }, 20);`;

async function orphan(t) {
  const sandbox = createSandbox(t);
  const [starts, release] = ["starts", "release"].map((name) => join(sandbox.home, name));
  const local = [process.execPath, "-e", PROGRAM, JSON.stringify(approval()), starts, release];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local } });
  const doomed = await startServer(sandbox);
  const { thread_id } = await doomed.review({ content: "v1", wait_seconds: 0 });
  const pids = () =>
    existsSync(starts) ? (readFileSync(starts, "utf8").match(/\d+/g) ?? []).map(Number) : [];
  const pid = await until(() => pids()[0]);
  await doomed.kill();
  const next = await startServer(sandbox);
  assert.equal((await next.review({ thread_id })).kind, "busy");
  return {
    ...next,
    sandbox,
    thread_id,
    pid,
    pids,
    exit: (status) => writeFileSync(release, String(status)),
  };
}

for (const status of [0, 3]) {
  test(`a command outlives a killed server, and its approval counts by its exit status: ${status}`, async (t) => {
    const rig = await orphan(t);
    rig.exit(status);
    const result = await rig.status({ thread_id: rig.thread_id, wait_seconds: 60 });
    const expected = status === 0 ? [true, undefined] : [undefined, "exec_failed"];
    assert.deepEqual([result.consensus, result.kind, rig.pids().length], [...expected, 1]);
  });
}

test("an answer is collected although the settings broke meanwhile", async (t) => {
  const { sandbox, status, thread_id, exit } = await orphan(t);
  sandbox.configure("{");
  exit(0);
  const result = await status({ thread_id, wait_seconds: 60 });
  assert.equal(result.consensus, true);
  assert.match(result.warnings.join(), /config.json, line 1/);
});

test("cancelling ends a killed server's command, and what it had printed approves nothing", async (t) => {
  const { status, thread_id, pid } = await orphan(t);
  assert.notEqual((await status({ thread_id, cancel: true })).consensus, true);
  await until(() => processIdentity(pid) === null);
  assert.notEqual((await status({ thread_id })).consensus, true);
});
