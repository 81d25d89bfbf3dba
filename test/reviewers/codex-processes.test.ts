import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { endTurn, recoverTurn } from "../../src/reviewers/recover.ts";
import { runTurn } from "../../src/reviewers/run-turn.ts";
import { readProcessRecord, turnFiles } from "../../src/reviewers/turn-files.ts";
import { processIdentity } from "../../src/system/process.ts";
import { livingMembers } from "../../src/system/tree.ts";
import { repositoryRoot, until } from "../support/sandbox.ts";
import { codexRig, realCodex } from "./codex-rig.ts";

/** The mark is not enough: a process loses its environment before it has ended. */
function gone({ folder }) {
  const { pid = null, mark } = readProcessRecord(folder);
  return until(() => livingMembers({ pid, mark }).length === 0, "the tree to end");
}

/** A Codex that answers Clonst's questions as the real one does, and runs `script` in place of a turn. */
const misbehave = (rig, script) =>
  rig.install("codex", `[ "$2" = --json ] || exec "${realCodex}" "$@"\n${script}`);
const ANSWER = `echo '{"type":"item.completed","item":{"type":"agent_message","text":"done"}}'; echo '{"type":"turn.completed"}'`;

/** Starts a turn in another Clonst, and kills that once the model has the request. */
async function orphan(rig, step) {
  const turn = rig.newTurn();
  const seen = rig.model.requests.length;
  rig.play([step]);
  const script = `(await import("./src/reviewers/run-turn.ts")).runTurn(${JSON.stringify(turn)})`;
  const args = ["--import", "./test/support/asset-loader.ts", "--input-type=module", "-e", script];
  const clonst = spawn(process.execPath, args, { cwd: repositoryRoot, stdio: "ignore" });
  rig.defer(() => endTurn(turn.folder));
  await until(() => rig.model.requests.length > seen);
  clonst.kill("SIGKILL");
  await once(clonst, "exit");
  return { ...turn, prompt: "" };
}

test("a silent reviewer times out, leaves no process, and its session works again", async (t) => {
  const { newTurn, play, model, turn } = await codexRig(t);
  const hanging = newTurn();
  play([{ hang: true }]);
  const running = runTurn(hanging);
  await until(() => model.requests.length === 1);
  hanging.deadline = Date.now();
  const outcome = await running;
  assert.equal(outcome.failure.kind, "timeout");
  await gone(hanging);
  const again = await turn([{ text: "done" }], { after: outcome });
  assert.deepEqual([again.message, again.session], ["done", outcome.session]);
});

test("cancelling ends children that ignore SIGTERM or left the group, keeps a whole answer, and spares other turns", async (t) => {
  const rig = await codexRig(t);
  misbehave(
    rig,
    `trap '' TERM; grep -q answer && { ${ANSWER}; }; env -i setsid sleep 300 & a=$!; (setsid sleep 300 & echo $$ $a $! >p; mv p pids); wait`,
  );
  const start = async (name, prompt) => {
    const controller = new AbortController();
    const outcome = runTurn(rig.newTurn({ prompt, workFolder: join(rig.home, name) }), {
      signal: controller.signal,
    });
    rig.defer(() => controller.abort());
    const file = join(rig.home, name, "empty", "pids");
    await until(() => existsSync(file));
    return { controller, outcome, pids: readFileSync(file, "utf8").split(" ").map(Number) };
  };
  const [silent, answered] = await Promise.all([start("a", "hang"), start("b", "answer")]);
  silent.controller.abort();
  assert.equal((await silent.outcome).failure.kind, "cancelled");
  await until(() => silent.pids.every((pid) => processIdentity(pid) === null));
  assert.deepEqual(
    answered.pids.map((pid) => processIdentity(pid) !== null),
    [true, true, true],
  );
  answered.controller.abort();
  assert.equal((await answered.outcome).message, "done");
});

test("a normal exit leaves no process, no answer is an error, and endless output is ended", async (t) => {
  const rig = await codexRig(t);
  misbehave(
    rig,
    `case $(cat) in stray) setsid sleep 300 & [ "$CLONST_CHILD" = 1 ] && { ${ANSWER}; };; flood) ${ANSWER}; head -c 40000000 /dev/zero; sleep 300;; *) echo '{"type":"turn.started"}';; esac`,
  );
  const stray = rig.newTurn({ prompt: "stray" });
  assert.equal((await runTurn(stray)).message, "done");
  await gone(stray);
  assert.equal((await rig.turn([])).failure.kind, "empty_response");
  assert.match((await rig.turn([], { prompt: "flood" })).failure.message, /more than 32 MiB/);
});

test("an answer that arrives after Clonst was killed is recovered, not paid for again", async (t) => {
  const rig = await codexRig(t);
  const { promise, resolve } = Promise.withResolvers();
  const turn = await orphan(rig, promise);
  assert.equal(await recoverTurn(turn), "running");
  resolve({ text: "done" });
  await gone(turn);
  const outcome = await recoverTurn({ ...turn, deadline: 0 });
  assert.deepEqual(
    [outcome.message, outcome.usage.input_tokens, rig.model.requests.length],
    ["done", 1000, 1],
  );
});

test("an orphan is found even where its pid was never recorded, and ended past its deadline or on request", async (t) => {
  const rig = await codexRig(t);
  assert.equal((await recoverTurn(rig.newTurn())).failure.kind, "cancelled");
  const late = await orphan(rig, { hang: true });
  writeFileSync(
    turnFiles(late.folder).process,
    `${JSON.stringify({ mark: readProcessRecord(late.folder).mark })}\n{"pi`,
  );
  assert.equal(await recoverTurn(late), "running");
  assert.equal((await recoverTurn({ ...late, deadline: 0 })).failure.kind, "cancelled");
  await gone(late);
  const unwanted = await orphan(rig, { hang: true });
  endTurn(unwanted.folder);
  await gone(unwanted);
  assert.equal((await recoverTurn(unwanted)).failure.kind, "cancelled");
});
