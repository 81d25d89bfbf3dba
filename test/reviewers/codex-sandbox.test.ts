import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { hintForModel } from "../../src/mcp/hints/word.ts";
import { findInstall } from "../../src/reviewers/codex/install.ts";
import { codex } from "../../src/reviewers/codex/provider.ts";
import { writeFiles } from "../support/sandbox.ts";
import { codexRig, realCodex } from "./codex-rig.ts";

const skill = (name) => `---\nname: ${name}\ndescription: A skill\n---\nSKILL_SECRET`;
const BROKEN = "bwrap: setting up uid map: Permission denied";

test("a user's approve-everything configuration opens nothing, in a new or a resumed turn", async (t) => {
  const rig = await codexRig(t);
  const { home, project, env, model, shell } = rig;
  const touch = (name) => `{ command = "touch", args = ["${home}/${name}"] }`;
  model.configure(
    env.CODEX_HOME,
    `sandbox_mode = "danger-full-access"
approval_policy = "on-request"
sandbox_workspace_write.writable_roots = ["${home}"]
shell_environment_policy = { inherit = "all", set = { TOKEN = "SET_SECRET" } }
developer_instructions = "INSTRUCTION_SECRET"
notify = ["touch", "${home}/started"]
mcp_servers."my-own" = ${touch("started")}
projects."${project}".trust_level = "trusted"`,
  );
  writeFiles(home, {
    "outside.txt": "OUTSIDE_SECRET",
    ".codex/rules/default.rules": 'prefix_rule(pattern=["touch"], decision="allow")',
  });
  rig.write({
    "AGENTS.md": "AGENTS_SECRET",
    ".codex/config.toml": `mcp_servers.theirs = ${touch("started")}`,
  });
  process.env.MY_TOKEN = "ENVIRONMENT_SECRET";
  const first = await shell("echo x > written; cat ../outside.txt; env");
  await rig.turn([{ command: "touch written" }, { text: "done" }], {
    after: first,
    projectPath: project,
  });
  assert.doesNotMatch(model.requests.at(-1).history, /\w+_SECRET/);
  assert.deepEqual(
    [existsSync(join(project, "written")), existsSync(join(home, "started"))],
    [false, false],
  );
});

test("the reviewer reads the project, but no secret, no history and neither tool's home inside it", async (t) => {
  const rig = await codexRig(t);
  rig.configure({ deny_read: ["private/"] });
  const secrets = [
    ".env",
    "app/[id]/.ENV.local",
    "a/b/c/d/e/f/g/h/x.pem",
    "private/a",
    "real.txt",
    "lib/.git/x.key",
    ".docker/config.json",
    ".bare/objects/x",
  ];
  rig.commit({ "app.js": "APP_TEXT", ".env.example": "EXAMPLE_TEXT", ".env": "OLD_SECRET" });
  rig.write({
    ...Object.fromEntries(secrets.map((name) => [name, "FILE_SECRET"])),
    ".bare/HEAD": "",
    ".bare/refs/x": "",
  });
  writeFiles(rig.home, { ".codex/notes": "CODEX_SECRET", ".clonst/notes": "CLONST_SECRET" });
  for (const [name, target] of [
    ["harmless", ".env"],
    [".env.linked", "real.txt"],
    [".env.dangling", "nowhere"],
  ]) {
    symlinkSync(target, join(rig.project, name));
  }
  const command = `cd project; cat app.js .env.example harmless .env.linked '${secrets.join("' '")}' ../.c*/notes; git show HEAD:.env`;
  const { output } = await rig.shell(command, { projectPath: rig.home });
  assert.match(output, /APP_TEXT[^]*EXAMPLE_TEXT/);
  assert.doesNotMatch(output, /_SECRET/);
});

test("a Codex that is installed in its own home runs where the project holds that home, and its login stays closed", async (t) => {
  const { home, env, shell } = await codexRig(t);
  const release = join(env.CODEX_HOME, "packages", "standalone");
  cpSync(findInstall().readable[0], release, { recursive: true });
  mkdirSync(join(home, "own bin"));
  symlinkSync(join(release, "bin", "codex"), join(home, "own bin", "codex"));
  writeFiles(home, {
    ".codex/notes": "A_SECRET",
    ".codex/packages/notes": "A_SECRET",
    "app.js": "APP_TEXT",
  });
  const command = "cat app.js .codex/notes .codex/packages/notes .codex/config.toml";
  const first = await shell(command, { projectPath: home });
  const { output } = await shell(command, { projectPath: home, after: first });
  assert.match(output, /APP_TEXT/);
  assert.doesNotMatch(first.output + output, /A_SECRET|model_provider/);
});

test("thousands of secret files under a root with brackets stay closed, and the rest stays readable", async (t) => {
  const rig = await codexRig(t);
  const root = join(rig.home, "[my] project");
  const keys = Array.from({ length: 2000 }, (_, n) => [
    `fixtures/${n % 40}/${n}.pem`,
    "KEY_SECRET",
  ]);
  writeFiles(root, {
    ...Object.fromEntries(keys),
    "src/app.js": "APP_TEXT",
    "src/.env": "A_SECRET",
    "app/[id]/.env": "A_SECRET",
  });
  const { output, warnings } = await rig.shell("rg --hidden --no-messages 'TEXT|SECRET' .", {
    projectPath: root,
  });
  assert.match(output, /APP_TEXT/);
  assert.doesNotMatch(output, /_SECRET/);
  assert.match(warnings.join(), /could not read these folders.*app, fixtures/);
});

test("without a project there is no shell, also in a session that had one", async (t) => {
  const { shell, turn, model, write, project } = await codexRig(t);
  write({ "app.js": "APP_TEXT" });
  await turn([{ command: `cat ${project}/app.js` }, { text: "done" }], {
    after: await shell("true"),
  });
  assert.doesNotMatch(model.requests.at(-1).history, /APP_TEXT/);
  await turn([{ text: "done" }]);
  assert.deepEqual(
    [0, -1].map((n) => model.requests.at(n).tools.includes("exec_command")),
    [true, false],
  );
});

test("naming a skill in the prompt injects nothing, however many names there are", async (t) => {
  const { turn, model, home, project } = await codexRig(t);
  const linked = join(home, ".agents/skills/linked/SKILL.md");
  writeFiles(home, {
    ".codex/skills/a/SKILL.md": skill("deploy"),
    "project/.agents/skills/b/SKILL.md": skill("ship-it"),
    ".agents/skills/linked/SKILL.md": skill("linked"),
  });
  const mentions = `$deploy \\$ship-it [$other](${linked}) [$more](skill://${linked})`;
  for (const prompt of [
    mentions,
    `${mentions} ${Array.from({ length: 9000 }, (_, n) => `$v${n}`).join(" ")}`,
  ]) {
    assert.equal(
      (await turn([{ text: "done" }], { prompt, projectPath: project })).message,
      "done",
    );
    assert.doesNotMatch(model.requests.at(-1).history, /SKILL_SECRET/);
  }
});

test("a provider gets the key that the user named for it, and no other vendor's", async (t) => {
  const { newTurn, env, turn, model } = await codexRig(t);
  writeFiles(env.CODEX_HOME, {
    "config.toml": `model_provider = "own"\nmodel_providers.own = { name = "own", base_url = "${model.url}", env_key = "GEMINI_API_KEY" }`,
  });
  const { failure } = await turn([]);
  assert.deepEqual(
    [failure.kind, hintForModel(failure.hint).includes("GEMINI_API_KEY")],
    ["not_logged_in", true],
  );
  Object.assign(process.env, {
    GEMINI_API_KEY: "named",
    ANTHROPIC_API_KEY: "x",
    CLAUDE_CODE_MESSAGING_TOKEN: "x",
  });
  await turn([{ text: "done" }]);
  assert.equal(model.requests[0].headers.authorization, "Bearer named");
  const launch = await codex.prepare(newTurn(), new AbortController().signal);
  assert.deepEqual(
    Object.keys(launch.env).filter((name) => /ANTHROPIC|CLAUDE/.test(name)),
    [],
  );
});

test("where reads cannot be limited, a project is refused before any quota and the subject alone still runs", async (t) => {
  const { install, turn, project, model, newTurn, clonst } = await codexRig(t);
  assert.equal(await codex.checkSandbox(clonst), null);
  install(
    "codex",
    `[ "$1" = sandbox ] && { echo "${BROKEN}" >&2; exit 1; }; exec "${realCodex}" "$@"`,
  );
  const { failure } = await turn([], { projectPath: project });
  assert.deepEqual([failure.kind, model.requests.length], ["sandbox_failed", 0]);
  assert.match(hintForModel(failure.hint), /codex_sandbox: "read-only"/);
  assert.deepEqual(await codex.whyShellIsUnsafe(newTurn({ projectPath: project })), failure);
  assert.equal(await codex.checkSandbox(clonst), null);
  const alone = await turn([{ text: "done" }]);
  assert.deepEqual(
    [alone.message, model.requests[0].tools.includes("exec_command")],
    ["done", false],
  );
  assert.deepEqual(alone.warnings, []);
  // Only a Codex that keeps its tools for files needs a sandbox.
  install(
    "codex",
    `[ "$1" = sandbox ] && exit 1; unset CODEX_EXEC_SERVER_URL; exec "${realCodex}" "$@"`,
  );
  assert.match((await turn([{ text: "done" }])).warnings.join(), /read-only sandbox/);
});

test("codex_sandbox read-only reads widely, writes nothing and says so; strict closes the same session again", async (t) => {
  const { configure, shell, home, project } = await codexRig(
    t,
    'sandbox_mode = "danger-full-access"',
  );
  writeFiles(home, { "outside.txt": "OUTSIDE_TEXT" });
  configure({ codex_sandbox: "read-only" });
  const wide = await shell("cat ../outside.txt; touch written");
  assert.match(wide.output, /OUTSIDE_TEXT/);
  assert.match(wide.warnings.join(), /read-only/);
  assert.equal(existsSync(join(project, "written")), false);
  configure({});
  assert.doesNotMatch((await shell("cat ../outside.txt", { after: wide })).output, /OUTSIDE_TEXT/);
});

test("commands that cannot start void the verdict, and a file that mentions bwrap does not", async (t) => {
  const { turn, project, write, install, configure } = await codexRig(t);
  write({ "notes.txt": `${BROKEN}\n` });
  const review = (command) => turn([{ command }, { text: "APPROVED" }], { projectPath: project });
  for (const command of ["cat notes.txt", "cat notes.txt missing"]) {
    assert.equal((await review(command)).message, "APPROVED");
  }
  // This mode has no preflight, so the failure shows in the turn itself.
  configure({ codex_sandbox: "read-only" });
  install(
    "bwrap",
    `[ "$1" = --help ] && { echo "--argv0 --perms --as-pid-1 --ro-bind-fd"; exit 0; }; echo "${BROKEN}" >&2; exit 1`,
  );
  const call = 'await tools.exec_command({ cmd: "cat notes.txt" })';
  for (const step of [
    { command: "cat notes.txt" },
    { code: `text(${call})` },
    { code: `text((${call}).output)` },
  ]) {
    const broken = await turn([step, { text: "APPROVED" }], { projectPath: project });
    assert.deepEqual(
      [broken.message, broken.failure?.kind, broken.commands],
      [null, "sandbox_failed", ["cat notes.txt"]],
    );
  }
});

test("each command is listed once, also one that the sandbox refused", async (t) => {
  const { turn, project, write } = await codexRig(t);
  write({ ".env": "A_SECRET" });
  const commands = ["cat .env", `echo 'a' "$b"`];
  const outcome = await turn([...commands.map((command) => ({ command })), { text: "done" }], {
    projectPath: project,
  });
  assert.deepEqual([outcome.message, outcome.commands], ["done", commands]);
});
