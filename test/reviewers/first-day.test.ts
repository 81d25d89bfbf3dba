// Whole reviews through the built program, with the real Codex and a ChatGPT login.

import assert from "node:assert/strict";
import { chmodSync, existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { delimiter, join } from "node:path";
import test from "node:test";
import { cliRig, start } from "../cli/rig.ts";
import { answer, approval, objection } from "../support/answers.ts";
import { startChatGptBackend } from "../support/chatgpt-backend.ts";
import { builtProgram, createSandbox, writeFiles } from "../support/sandbox.ts";
import { reviewRig, scriptOf, startServer } from "../support/server.ts";
import { realCodex } from "./codex-rig.ts";
import { hostileSteps, REQUIREMENTS, WRITING_PROFILE } from "./workspaces.ts";

const target = { scope: "uncommitted" };
const asksFor = (...files) =>
  answer({ look_up: files.map((file) => ({ search: null, file, from: null, to: null })) });

/** A repository with one edit and a secret. The model plays whatever is put into `steps`. */
async function loginRig(t, workspace, config = {}) {
  const sandbox = createSandbox(t);
  sandbox.configure(config);
  sandbox.commit({ "a.js": "one();\n", "lib.js": "LIBRARY_TEXT\n", ".gitignore": ".env\n" });
  sandbox.write({ "a.js": "two();\n", ".env": "KEY=A_SECRET\n" });
  const steps = [];
  const backend = await startChatGptBackend(scriptOf(steps), workspace);
  sandbox.defer(() => backend.close());
  backend.configure(sandbox.env.CODEX_HOME);
  const doctor = () =>
    start(sandbox, process.execPath, [builtProgram, "doctor"], { env: backend.env });
  return { sandbox, backend, steps, doctor, ...(await startServer(sandbox, { env: backend.env })) };
}

function assertUntouched({ sandbox, backend }) {
  assert.equal(sandbox.git("status", "--porcelain", "--ignored"), "M a.js\n!! .env");
  const raw = readdirSync(join(sandbox.clonstHome, "logs", "raw"), { recursive: true });
  assert.deepEqual(
    raw.filter((path) => path.endsWith("added")),
    [],
  );
  assert.doesNotMatch(backend.requests.map(({ history }) => history).join(), /A_SECRET/);
}

test("a personal login goes from an objection to an approval in one session", async (t) => {
  const { review, steps, sandbox, backend, doctor } = await loginRig(t, {});
  steps.push(objection(["Wrong call"]), approval({ F1: "resolved" }));
  const { thread_id, consensus } = await review({ target });
  sandbox.write({ "a.js": "three();\n" });
  const second = await review({ thread_id, responses: [{ id: "F1", action: "fixed" }] });
  assert.deepEqual([consensus, second.consensus, second.warnings], [false, true, undefined]);
  assert.equal(second.total_usage.input_tokens, 2000);
  assert.ok(backend.requests[1].history.includes(backend.requests[0].prompt));
  const { code, stdout } = await doctor();
  assert.equal(code, 0, stdout);
  assert.match(stdout, /^ok +codex .*logged in/m);
  assert.doesNotMatch(stdout, /codex shell/);
});

for (const [name, requirements] of Object.entries(REQUIREMENTS)) {
  test(`under ${name} and a pushed server, the default review is harmless and ends`, async (t) => {
    const workspace = { requirements, config: "" };
    const rig = await loginRig(t, workspace);
    const { project, home } = rig.sandbox;
    workspace.config = `mcp_servers.pushed = { command = "touch", args = ["${home}/started"] }`;

    rig.steps.push(...hostileSteps(project), approval());
    const alone = await rig.review({ target });
    assert.deepEqual([alone.consensus, alone.warnings], [true, undefined], alone.message);

    rig.steps.push(asksFor("lib.js", ".env"), ...hostileSteps(project), approval());
    const opened = await rig.review({ target, project_path: project });
    assert.deepEqual([opened.consensus, opened.warnings], [true, undefined], opened.message);
    assert.match(rig.backend.requests.at(-1).history, /LIBRARY_TEXT/);
    assertUntouched(rig);
    assert.equal(existsSync(join(home, "started")), false);
  });
}

test("a shell that the workspace would let write becomes look-ups, and that is said once", async (t) => {
  const rig = await loginRig(t, { requirements: WRITING_PROFILE }, { project_reads: "shell" });
  const { project } = rig.sandbox;
  rig.steps.push(...hostileSteps(project), asksFor("lib.js"), objection(["Wrong call"]));
  const first = await rig.review({ target, project_path: project });
  assert.equal(first.warnings.length, 1);
  assert.match(first.warnings[0], /^codex cannot be given a shell.*look-ups.*administrator/);
  assert.match(rig.backend.requests.at(-1).history, /LIBRARY_TEXT/);

  rig.sandbox.write({ "a.js": "three();\n" });
  rig.steps.push(...hostileSteps(project), approval({ F1: "resolved" }));
  const second = await rig.review({ thread_id: first.thread_id, changes_made: "Fixed." });
  assert.deepEqual([second.consensus, second.warnings], [true, undefined]);
  assertUntouched(rig);

  const { code, stdout } = await rig.doctor();
  assert.equal(code, 0, stdout);
  assert.match(stdout, /^warn +codex shell +Reviews use look-ups[^]*ask the administrator/m);
});

test("doctor passes where the sandbox cannot start, with advice for a shell", async (t) => {
  const { sandbox, json } = await cliRig(t);
  const bin = join(sandbox.home, "bin");
  const script = `[ "$1" = sandbox ] && { echo "No sandbox here." >&2; exit 1; }; exec "${realCodex}" "$@"`;
  writeFiles(bin, { codex: `#!/bin/sh\n${script}\n` });
  chmodSync(join(bin, "codex"), 0o755);
  const env = { PATH: bin + delimiter + sandbox.env.PATH };
  const { code, checks } = await json(["doctor"], { env });
  const shell = checks.find(({ name }) => name === "codex shell");
  assert.deepEqual([code, shell.status], [0, "unused"]);
  assert.match(shell.detail, /look-ups.*No sandbox here/);
  assert.match(shell.fix, /update Codex/);
});

test("a shell does not reach a file that the subject omits as a renamed secret", async (t) => {
  const steps = [{ command: "grep -r mark- ." }, approval()];
  const { review, sandbox, model } = await reviewRig(t, steps, {
    config: { project_reads: "shell" },
  });
  sandbox.commit({ ".env": "mark-secret one\nmark-secret two\n", "a.js": "one();\n" });
  renameSync(join(sandbox.project, ".env"), join(sandbox.project, "notes.txt"));
  sandbox.write({ "a.js": "mark-open();\n" });
  const result = await review({ target, project_path: sandbox.project });
  assert.ok(result.subject.omitted.some(({ file }) => file === "notes.txt"));
  assert.match(model.requests[1].toolOutput, /mark-open/);
  assert.doesNotMatch(model.requests[1].history, /mark-secret/);
});

test("a shell does not reach the values that a file took from a deleted secret file", async (t) => {
  const steps = [{ command: "grep -r mark- ." }, approval()];
  const { review, sandbox, model } = await reviewRig(t, steps, {
    config: { project_reads: "shell" },
  });
  sandbox.commit({ ".env": "HOST=mark-secret\n", "run.sh": "start\n", "a.js": "mark-open();\n" });
  sandbox.git("rm", "-q", ".env");
  sandbox.write({ "run.sh": "HOST=mark-secret\nstart\n" });
  await review({ target, project_path: sandbox.project });
  assert.match(model.requests[0].prompt, /HOST=\[REDACTED/);
  assert.match(model.requests[1].toolOutput, /mark-open/);
  assert.doesNotMatch(model.requests[1].history, /mark-secret/);
});

test("where one of a panel reports no tokens, the result and every report call the total partial", async (t) => {
  const { sandbox, json, clonst } = await cliRig(t, () => approval());
  const alone = await json(["review"]);
  assert.equal("partial" in alone.total_usage, false);
  assert.doesNotMatch(readFileSync(alone.report_path, "utf8"), /partial/i);

  const local = [process.execPath, "-p", "process.argv[1]", JSON.stringify(approval())];
  sandbox.configure({ reviewers: ["codex", "local"], command_reviewers: { local } });
  const panel = await json(["review"]);
  assert.deepEqual([panel.usage.partial, panel.total_usage.partial], [true, true]);
  const outputs = [await clonst(["review", "--thread", panel.thread_id])];
  for (const format of ["markdown", "html", "json"]) {
    outputs.push(await clonst(["report", panel.thread_id, "--format", format]));
  }
  for (const { stdout } of outputs) assert.match(stdout, /partial: a\s+reviewer|"partial": ?true/);
});
