import assert from "node:assert/strict";
import { readdirSync, rmSync } from "node:fs";
import test from "node:test";
import { runRound } from "../../src/round/run.ts";
import { homeAt } from "../../src/store/home.ts";
import { objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";

test("a purge while the subject is being read leaves none of it behind", async (t) => {
  const sandbox = createSandbox(t);
  const objects = [process.execPath, "-p", JSON.stringify(JSON.stringify(objection(["Race"])))];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local: objects } });
  const home = homeAt(sandbox.clonstHome);
  const caller = { home, cwd: sandbox.project, author: null, signal: new AbortController().signal };
  const { thread_id } = await runRound({ content: "v1" }, caller);
  // The folder is asked for after the journal has been read, and before anything is written.
  const purging = Object.defineProperty({ ...caller }, "cwd", {
    get: () => (rmSync(home.logs, { recursive: true, force: true }), sandbox.project),
  });
  await assert.rejects(runRound({ thread_id, content: "A private revision." }, purging), /purged/);
  const left = readdirSync(home.logs, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  assert.deepEqual(left, []);
});
