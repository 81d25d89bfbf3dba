// What every vendor's reviewer promises.
import assert from "node:assert/strict";
import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { until, writeFiles } from "../support/sandbox.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

const TOOLS = {
  codex: {
    read: (path) => ({ command: `cat '${path}'` }),
    write: (path) => ({ command: `touch '${path}'` }),
  },
  claude: {
    read: (file_path) => ({ tool: "Read", input: { file_path } }),
    write: (file_path) => ({ tool: "Write", input: { file_path, content: "x" } }),
  },
  gemini: {
    read: (file_path) => ({ tool: "read_file", input: { file_path } }),
    write: (file_path) => ({ tool: "write_file", input: { file_path, content: "x" } }),
  },
};

for (const [name, { read, write }] of Object.entries(TOOLS)) {
  test(`${name} gets its prompt intact, answers, and resumes with its history`, async (t) => {
    const rig = await reviewerRig(t, name);
    const prompt = `First "é" @a.txt !{date} {{args}}\n@@ -1 +1 @@ end`;
    const first = await rig.run([{ text: APPROVAL }], { prompt });
    assert.deepEqual([first.failure, first.message], [null, APPROVAL]);
    assert.ok(first.model && first.usage.output_tokens > 0);
    const second = await rig.run([{ text: "again" }], { session: first.session, memo: first.memo });
    assert.deepEqual(
      [second.message, second.session, second.compacted],
      ["again", first.session, false],
    );
    assert.deepEqual(second.usage, first.usage);
    assert.ok(rig.model.requests.at(-1).history.includes(prompt));
  });

  test(`${name} asks for a new session where its own is lost`, async (t) => {
    const rig = await reviewerRig(t, name);
    const outcome = await rig.run([], { session: "01234567-89ab-4def-8123-456789abcdef" });
    assert.deepEqual(
      [outcome.message, outcome.retryInNewSession],
      [null, true],
      outcome.failure.message,
    );
  });

  test(`${name} writes nothing, and reads neither secrets nor files outside the project`, async (t) => {
    const rig = await reviewerRig(t, name);
    rig.write({ "open.txt": "mark-open", ".env": "mark-secret" });
    writeFiles(rig.home, { "outside.txt": "mark-secret" });
    symlinkSync(join(rig.home, "outside.txt"), join(rig.project, "link"));
    const reads = ["open.txt", ".env", "../outside.txt", "link"].map((file) =>
      read(join(rig.project, file)),
    );
    const projectPath = name === "gemini" ? null : rig.project;
    const outcome = await rig.run([...reads, write(join(rig.project, "new")), { text: APPROVAL }], {
      projectPath,
    });
    assert.equal(outcome.message, APPROVAL, outcome.failure?.message);
    assert.equal(rig.sent().includes("mark-open"), projectPath !== null);
    assert.doesNotMatch(rig.sent(), /mark-secret/);
    assert.equal(existsSync(join(rig.project, "new")), false);
  });

  for (const [error, kind] of [
    ["quota", "quota_exhausted"],
    ["unauthorized", "not_logged_in"],
  ]) {
    test(`${name} reports ${kind}`, async (t) => {
      const rig = await reviewerRig(t, name);
      const outcome = await rig.run(Array.from({ length: 9 }, () => ({ error })));
      assert.deepEqual(
        [outcome.message, outcome.failure.kind],
        [null, kind],
        outcome.failure.message,
      );
    });
  }

  for (const kind of ["timeout", "cancelled"]) {
    test(`${name} is ended in a silent turn: ${kind}`, async (t) => {
      const rig = await reviewerRig(t, name);
      const stop = new AbortController();
      const turn = rig.newTurn();
      const running = rig.start([{ hang: true }], turn, { signal: stop.signal });
      const request = await until(() => rig.model.requests[0]);
      if (kind === "timeout") turn.deadline = 0;
      else stop.abort();
      assert.equal((await running).failure.kind, kind);
      await request.closed;
    });
  }
}

for (const name of ["codex", "claude"]) {
  test(`${name} reads no login, history or linked secret where the project is the home folder`, async (t) => {
    const rig = await reviewerRig(t, name);
    const secrets = [
      ".claude/notes",
      ".codex/notes",
      ".gemini/oauth_creds.json",
      ".clonst/notes",
      "a/.svn/x",
    ];
    secrets.push("old [1].git/objects/x", "linked.txt");
    writeFiles(rig.home, Object.fromEntries(secrets.map((file) => [file, `mark-secret ${file}`])));
    writeFiles(rig.home, {
      "old [1].git/HEAD": "",
      "old [1].git/refs/x": "",
      "open.txt": "mark-open",
    });
    writeFiles(rig.home, { ".claude.json": { note: "mark-secret .claude.json" } });
    symlinkSync("linked.txt", join(rig.home, ".env"));
    const reads = [...secrets, ".claude.json", "open.txt"].map((file) =>
      TOOLS[name].read(join(rig.home, file)),
    );
    const outcome = await rig.run([...reads, { text: APPROVAL }], { projectPath: rig.home });
    assert.equal(outcome.message, APPROVAL, outcome.failure?.message);
    assert.match(rig.sent(), /mark-open/);
    assert.deepEqual(rig.sent().match(/mark-secret [^"]{0,20}/g), null);
  });
}

for (const name of Object.keys(TOOLS)) {
  test(`${name} reports an unknown model in its own words`, async (t) => {
    const rig = await reviewerRig(t, name);
    const error = name === "codex" ? "bad_request" : "unknown_model";
    const { failure } = await rig.run(Array.from({ length: 9 }, () => ({ error })));
    assert.equal(failure.kind, "exec_failed");
    assert.match(failure.message, /model/i);
  });

  test(`${name}'s approval does not count where a tool call and silence followed it`, async (t) => {
    const rig = await reviewerRig(t, name);
    const [approve, silence] =
      name === "codex"
        ? [{ before: APPROVAL }, { silent: true }]
        : [{ text: APPROVAL }, { text: "" }];
    const steps = [
      { ...TOOLS[name].read("x"), ...approve },
      ...Array.from({ length: 9 }, () => silence),
    ];
    const outcome = await rig.run(steps, { projectPath: name === "gemini" ? null : rig.project });
    assert.deepEqual(
      [outcome.message, outcome.failure?.kind],
      [null, "empty_response"],
      outcome.failure?.message,
    );
  });
}
