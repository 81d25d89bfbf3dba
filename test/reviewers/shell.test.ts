// A reviewer that reads the project with its own tools.

import assert from "node:assert/strict";
import { copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { hintForPerson } from "../../src/cli/hints/word.ts";
import { sandboxAdvice } from "../../src/reviewers/codex/errors.ts";
import { findInstall } from "../../src/reviewers/codex/install.ts";
import { showsARun } from "../../src/reviewers/codex/output/tool-calls.ts";
import { codex } from "../../src/reviewers/codex/provider.ts";
import { projectProfile } from "../../src/reviewers/codex/sandbox/profile.ts";
import { configSchema } from "../../src/settings/schema.ts";
import { codexRig, realCodex } from "./codex-rig.ts";
import { APPROVAL, reviewerRig } from "./shared-rig.ts";

const SEARCH = {
  codex: { command: "grep -r mark- ." },
  claude: { tool: "Grep", input: { pattern: "mark-", output_mode: "content" } },
};

for (const [name, search] of Object.entries(SEARCH)) {
  test(`${name} finds no plain text of an encrypted or withheld file, changed or not`, async (t) => {
    const rig = await reviewerRig(t, name);
    const attributes = "*.vault filter=git-crypt\n";
    rig.commit({ ".gitattributes": attributes, "app/old.vault": "mark-secret unchanged" });
    rig.write({
      "app/new one.vault": "mark-secret untracked",
      "app/renamed.txt": "mark-secret withheld",
      "app/inner/.gitattributes": "*.txt filter=crypt\n",
      "app/inner/a.txt": "mark-secret nested",
      "app/open.txt": "mark-open",
    });
    const app = join(rig.project, "app");
    rig.git("config", "filter.git-crypt.clean", "cat");
    rig.gitIn(join(app, "inner"), "init", "-q");
    rig.gitIn(join(app, "inner"), "config", "filter.crypt.clean", "cat");
    const withheld = [join(app, "renamed.txt")];
    const outcome = await rig.run([search, { text: APPROVAL }], { projectPath: app, withheld });
    assert.equal(outcome.message, APPROVAL, outcome.failure?.message);
    assert.match(rig.sent(), /mark-open/);
    assert.deepEqual(rig.sent().match(/mark-secret \w+/g), null);
  });

  test(`${name} obeys a pattern that starts at the repository above its project`, async (t) => {
    const rig = await reviewerRig(t, name);
    rig.commit({ "app/private/a.txt": "mark-secret", "app/open.txt": "mark-open" });
    const config = { deny_read: ["/app/private/"] };
    const run = (folder) =>
      rig.run([search, { text: APPROVAL }], { projectPath: join(rig.project, folder), config });
    await run("app");
    assert.match((await run("app/private")).failure.message, /root is itself private/);
    assert.match(rig.sent(), /mark-open/);
    assert.doesNotMatch(rig.sent(), /mark-secret/);
  });

  test(`${name} reads a project that holds empty files named HEAD, objects and refs`, async (t) => {
    const rig = await reviewerRig(t, name);
    rig.write({ HEAD: "", objects: "", refs: "", "open.txt": "mark-open" });
    await rig.run([search, { text: APPROVAL }], { projectPath: rig.project });
    assert.match(rig.sent(), /mark-open/);
  });
}

test("an approval does not count where Codex lacks the program that runs its tools", async (t) => {
  const { home, turn, project } = await codexRig(t);
  const { program } = findInstall();
  mkdirSync(join(home, "own bin"));
  copyFileSync(program, join(home, "own bin", "codex"));
  const config = configSchema.parse({ codex_sandbox: "read-only" });
  const step = { code: 'const command = "ls"; text(await tools.exec_command({ cmd: command }))' };
  const outcome = await turn([step, { text: APPROVAL }], { projectPath: project, config });
  assert.deepEqual([outcome.message, outcome.failure?.kind], [null, "sandbox_failed"]);
  assert.match(outcome.failure.message, /None of the reviewer's commands ran.*code-mode-host/);
  // While codex_sandbox is "read-only", project_reads alone would change nothing.
  assert.match(hintForPerson(outcome.failure.hint), /look_ups.*remove any codex_sandbox/);
});

test("only a result that a command itself gave shows that it ran", () => {
  const commands = ["cd src && rg needle | head", "/usr/bin/cat .env"];
  const ran = ([exitCode, output]) => showsARun({ exitCode, output }, commands);
  const runs = [
    [0, "bwrap: a line of a file"],
    [1, ""],
    [1, "/usr/bin/cat: .env: Permission denied\n"],
    [2, "rg: needle: No such file or directory"],
    [127, "/bin/bash: line 1: jq: command not found"],
  ];
  const failures = [
    [1, "bwrap: setting up uid map: Permission denied"],
    [1, "error building bubblewrap command: Fatal error: unreadable glob"],
    [71, "sandbox-exec: sandbox_apply: Operation not permitted"],
    [null, "exec_command failed: CreateProcess { message: approval request failed }"],
    [101, "A wording that no release has used yet."],
    [null, ""],
    [134, ""],
  ];
  assert.deepEqual([...runs, ...failures].filter(ran), runs);
});

test("a sandbox that leaves the shared temporary folder open is not trusted", async (t) => {
  const { install, newTurn, project } = await codexRig(t);
  for (const [access, found] of [
    ["read", /read a file that was closed/],
    ["write", /read a file that was closed|wrote a file/],
  ]) {
    const opened = `s|":minimal"="read"|&,"/tmp"="${access}"|`;
    install(
      "codex",
      `[ "$1" = sandbox ] && for word; do shift; set -- "$@" "$(printf %s "$word" | sed '${opened}')"; done
exec "${realCodex}" "$@"`,
    );
    const failure = await codex.whyShellIsUnsafe(newTurn({ projectPath: project }));
    assert.match(failure.message, found);
  }
});

test("the profile closes macOS's temporary folders, and the advice fits each system", () => {
  const entries = (platform) => Object.values(projectProfile({ readable: [] }, platform))[1];
  assert.equal(entries("darwin")["/private/tmp"], "deny");
  assert.equal(entries("darwin")["/private/var/tmp"], "deny");
  assert.equal(entries("linux")["/private/tmp"], undefined);
  const advice = (platform) => hintForPerson(sandboxAdvice(platform));
  assert.match(advice("linux"), /namespaces/);
  assert.match(advice("win32"), /WSL/);
  assert.doesNotMatch(advice("win32") + advice("darwin"), /namespaces|Linux/);
});
