import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { closeSync, existsSync, openSync } from "node:fs";
import test from "node:test";
import { approval, demand, objection } from "../support/answers.ts";
import { builtProgram, until } from "../support/sandbox.ts";
import { cliRig, ESCAPE, offered, start } from "./rig.ts";

const hasScript = process.platform === "linux" && existsSync("/usr/bin/script");
const COLOUR = new RegExp(`${ESCAPE}\\[[\\d;]+m`);

/** Runs on a pseudo-terminal, where stdout and stderr arrive together. */
const inTerminal = (sandbox, args, env = {}) =>
  start(
    sandbox,
    "script",
    ["-qec", `"${process.execPath}" "${builtProgram}" ${args}`, "/dev/null"],
    {
      env: { TERM: "xterm-256color", ...env },
      input: null,
    },
  );

test(
  "a terminal gets a progress line and colour, and NO_COLOR takes the colour alone",
  { skip: !hasScript },
  async (t) => {
    const { sandbox } = await cliRig(t, () => approval());
    const coloured = await inTerminal(sandbox, "review");
    assert.match(coloured.stdout, /\r.*codex: reviewing round 1/);
    assert.match(coloured.stdout, COLOUR);
    const plain = await inTerminal(sandbox, "review", { NO_COLOR: "1" });
    assert.match(plain.stdout, /codex: reviewing round 1/);
    assert.doesNotMatch(plain.stdout, COLOUR);
    assert.match((await inTerminal(sandbox, "")).stdout, /Usage:/);
  },
);

for (const [signal, expected] of [
  ["SIGINT", 130],
  ["SIGTERM", 143],
]) {
  test(
    `${signal} ends the reviewer, and the round can be run again`,
    { skip: process.platform === "win32" },
    async (t) => {
      const { model, clonst, json } = await cliRig(t, [{ hang: true }, approval()]);
      const running = clonst(["review"]);
      const request = await until(() => model.requests[0], "the reviewer");
      const busy = await json(["review", "--continue"]);
      assert.deepEqual([busy.code, busy.kind], [3, "busy"]);

      running.child.kill(signal);
      const { code, stderr } = await running;
      await request.closed;
      assert.equal(code, expected);
      assert.equal((await json(["list"])).reviews[0].state, "interrupted");
      assert.equal((await json(offered(stderr)[0])).consensus, true);
    },
  );
}

test("a reader that leaves early causes no error, and never turns a refusal into success", async (t) => {
  const { clonst } = await cliRig(t, [objection(["Doubled"])]);
  for (const [command, expected] of [
    ["review", 1],
    ["check", 1],
    ["report", 0],
  ]) {
    const running = clonst([command]);
    running.child.stdout.destroy();
    const { code, stderr } = await running;
    assert.deepEqual([code, stderr], [expected, ""]);
  }
});

test(
  "output that a full disk loses is a failure",
  { skip: !existsSync("/dev/full") },
  async (t) => {
    const { sandbox } = await cliRig(t);
    const full = openSync("/dev/full", "w");
    t.after(() => closeSync(full));
    const run = spawnSync(process.execPath, [builtProgram, "list"], {
      env: sandbox.env,
      stdio: ["ignore", full, "pipe"],
    });
    assert.equal(run.status, 3);
    assert.match(String(run.stderr), /could not be written/);
  },
);

test(
  "no command passes on a control code from a model, a file or an argument",
  { skip: process.platform === "win32" },
  async (t) => {
    const codes = `${ESCAPE}[2J\u009B31m\u202E\u0007`;
    const { sandbox, clonst } = await cliRig(t, [
      objection([demand(`Title ${codes}`)], {}, { critique: codes }),
    ]);
    sandbox.write({ [`name${codes}.js`]: `// ${codes}\n` });
    sandbox.configure({ [`key${codes}`]: 1 });
    const commands = [
      ["review", "--dry-run"],
      ["review", "--context", `Goal ${codes}`],
      ["review", "--continue"],
      ["review", "--continue", "--format", "json"],
      ["review", `missing${codes}`],
      ["review", `--flag${codes}`],
      ["check"],
      ["list"],
      ["report"],
      ["report", "--format", "sarif"],
      ["report", "--format", "html"],
      ["topics", `word${codes}`],
    ];
    for (const args of commands) {
      const { all } = await clonst(args);
      assert.match(all, /\[2J/, `${args[0]} shows the text`);
      assert.doesNotMatch(all, /(?![\n\t])[\p{Cc}\p{Bidi_Control}]/u, JSON.stringify(args));
    }
  },
);
