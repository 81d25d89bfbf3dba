import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { readAnswer } from "../../src/answer/read.ts";
import { answerIn } from "../../src/reviewers/command/answer.ts";
import { providerFor } from "../../src/reviewers/table.ts";
import { processIdentity } from "../../src/system/process.ts";
import { until } from "../support/sandbox.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

const running = (script, ...args) => ({
  config: { command_reviewers: { local: [process.execPath, "-e", script, ...args] } },
});

test("a command gets the prompt on stdin, in an empty folder, through no shell", async (t) => {
  const rig = await reviewerRig(t, "local");
  const script = `console.log(JSON.stringify([fs.readFileSync(0, "utf8"), fs.readdirSync("."), process.argv[1], process.env.CLONST_CHILD]))`;
  const outcome = await rig.run([], running(script, "$HOME; *"));
  assert.deepEqual(JSON.parse(outcome.message), ["Review this.", [], "$HOME; *", "1"]);
  assert.equal(outcome.session, null);
});

for (const [status, message, kind] of [
  [0, APPROVAL, undefined],
  [3, null, "exec_failed"],
]) {
  test(`exit status ${status} after an approval counts, also where Clonst did not see it`, async (t) => {
    const rig = await reviewerRig(t, "local");
    const turn = rig.newTurn(
      running(`console.log(process.argv[1]); process.exitCode = ${status}`, APPROVAL),
    );
    const seen = await rig.start([], turn);
    assert.deepEqual([seen.message, seen.failure?.kind], [message, kind]);
    const provider = await providerFor("local", turn.config);
    assert.deepEqual(provider.read(turn, { stdout: APPROVAL, stderr: "", exitCode: null }), seen);
  });
}

for (const kind of ["timeout", "cancelled"]) {
  test(`a command that approves and hangs is ended without an answer: ${kind}`, async (t) => {
    const rig = await reviewerRig(t, "local");
    const file = join(rig.home, "pid");
    const script = `console.log(process.argv[1]); fs.writeFileSync(process.argv[2], "" + process.pid); setInterval(() => {}, 1000)`;
    const turn = rig.newTurn(running(script, APPROVAL, file));
    const stop = new AbortController();
    const ending = rig.start([], turn, { signal: stop.signal });
    const pid = await until(() => existsSync(file) && Number(readFileSync(file, "utf8")));
    if (kind === "timeout") turn.deadline = 0;
    else stop.abort();
    const outcome = await ending;
    assert.deepEqual([outcome.message, outcome.failure.kind], [null, kind]);
    await until(() => processIdentity(pid) === null);
  });
}

test("a missing program and a silent one are told apart", async (t) => {
  const rig = await reviewerRig(t, "local");
  const missing = await rig.run([], {
    config: { command_reviewers: { local: ["no-such-program"] } },
  });
  assert.equal(missing.failure.kind, "cli_not_found");
  assert.equal((await rig.run([], running("0"))).failure.kind, "empty_response");
});

test("escapes, spinners and reasoning are no part of the answer, but overwritten words are", () => {
  for (const lead of [
    "\u001B[?25l⠙ \u001B[K⠹ \u001B[1G",
    "|\r/\r-\b",
    "<think>Hm.</think>\n",
    "Thinking...\nHm.\n...done thinking.\n",
  ]) {
    const printed = `${lead}${APPROVAL} [end of text]\u001B[0m\n`;
    assert.deepEqual(readAnswer(answerIn(printed)), readAnswer(APPROVAL));
  }
  assert.notEqual(readAnswer(answerIn(`<think>${APPROVAL}`)).defect, null);
  assert.equal(answerIn(`No.\r${APPROVAL}`), `${APPROVAL}\nNo.`);
});

test("a command gets the user's API keys, but not those of the program that hosts Clonst", async (t) => {
  const rig = await reviewerRig(t, "local");
  const keys = [
    "ANTHROPIC_API_KEY",
    "CLAUDE_CODE_OAUTH_TOKEN",
    "CODEX_API_KEY",
    "GEMINI_API_KEY",
    "OPENAI_API_KEY",
  ];
  for (const name of [...keys, "MISTRAL_API_KEY"]) process.env[name] = "dummy";
  const script = `console.log(Object.keys(process.env).filter((name) => process.env[name] === "dummy").sort().join())`;
  const passed = async () => (await rig.run([], running(script))).message;
  assert.equal(await passed(), "GEMINI_API_KEY,MISTRAL_API_KEY,OPENAI_API_KEY");
  process.env.GEMINI_CLI = "1";
  assert.equal(await passed(), "MISTRAL_API_KEY,OPENAI_API_KEY");
  process.env.CODEX_THREAD_ID = "1";
  assert.equal(await passed(), "MISTRAL_API_KEY");
});
