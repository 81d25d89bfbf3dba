import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { builtProgram, writeFiles } from "../support/sandbox.ts";
import { claudeRig, copyPackage, PLUGIN_TOOL, readJson, reviewTools, SERVER_TOOL } from "./rig.ts";

const SAVED =
  '\ufeff{\r\n\t"permissions": {\r\n\t\t"allow": ["Read", "Grep"]\r\n\t},\r\n\t"env": { "CITY": "Zürich" }\r\n}';

test("setup twice leaves one server that reviews without a prompt, and --remove undoes it", async (t) => {
  const rig = await claudeRig(t, [approval()]);
  writeFiles(rig.sandbox.home, { ".claude/settings.json": SAVED });
  assert.match((await rig.setup()).stdout, /Registered the server[^]*--allow[^]*git/i);
  assert.equal(readFileSync(rig.settingsPath, "utf8"), SAVED);
  await rig.setup(["--allow"]);
  assert.equal(
    readFileSync(rig.settingsPath, "utf8"),
    SAVED.replace('"Grep"', '"Grep", "mcp__clonst"'),
  );
  assert.deepEqual(rig.servers(), {
    clonst: { type: "stdio", command: "node", args: [builtProgram, "mcp"] },
  });
  const requests = await rig.converse("Review.", [
    { tool: SERVER_TOOL, input: { content: "A plan" } },
  ]);
  assert.equal(JSON.parse(requests[1].toolResult.text).consensus, true);

  await rig.setup(["--remove"]);
  assert.deepEqual(await reviewTools(rig), []);
  assert.equal(readFileSync(rig.settingsPath, "utf8"), SAVED);
  assert.match((await rig.setup(["--remove"])).stdout, /was not registered/);
  assert.ok(existsSync(join(rig.sandbox.clonstHome, "reports")));
});

test("the plugin and the plain server replace each other, and the permission follows", async (t) => {
  const rig = await claudeRig(t);
  writeFiles(rig.sandbox.home, { ".claude/settings.json": SAVED });
  await rig.setup(["--allow"]);
  await rig.setup(["--plugin"]);
  await rig.setup(["--plugin"]);
  assert.deepEqual([await reviewTools(rig), rig.servers()], [[PLUGIN_TOOL], {}]);
  const withPlugin = readFileSync(rig.settingsPath, "utf8");
  assert.ok(
    withPlugin.startsWith(
      SAVED.replace('"Grep"', '"Grep", "mcp__plugin_clonst_clonst"').slice(0, -3),
    ),
  );
  const copied = readdirSync(join(rig.sandbox.home, ".claude", "plugins"), {
    recursive: true,
  }).join("\n");
  assert.match(copied, /hooks\.json/);
  assert.doesNotMatch(copied, /node_modules/);
  await rig.setup();
  assert.deepEqual(await reviewTools(rig), [SERVER_TOOL]);
  assert.equal(
    readFileSync(rig.settingsPath, "utf8"),
    SAVED.replace('"Grep"', '"Grep", "mcp__clonst"'),
  );
  await rig.setup(["--plugin"]);
  await rig.setup(["--remove"]);
  assert.deepEqual(await reviewTools(rig), []);
  assert.equal(readFileSync(rig.settingsPath, "utf8"), SAVED);
});

for (const { args, tool } of [
  { args: [], tool: SERVER_TOOL },
  { args: ["--plugin"], tool: PLUGIN_TOOL },
]) {
  test(`${["setup", ...args].join(" ")} from npx's cache outlives that cache`, async (t) => {
    const rig = await claudeRig(t);
    const cache = join(rig.sandbox.home, ".npm", "_npx");
    await rig.setup(args, copyPackage(join(cache, "0123", "node_modules", "clonst")));
    rmSync(cache, { recursive: true });
    assert.deepEqual(await reviewTools(rig), [tool]);
    await rig.setup(["--remove"], join(rig.sandbox.clonstHome, "program", "dist", "index.js"));
    assert.equal(existsSync(join(rig.sandbox.clonstHome, "program")), false);
  });
}

test("setup follows CLAUDE_CONFIG_DIR, and exits 0 although the reviewer is not ready", async (t) => {
  const rig = await claudeRig(t);
  const folder = join(rig.sandbox.home, "other config");
  rig.sandbox.env.CLAUDE_CONFIG_DIR = folder;
  rmSync(join(rig.sandbox.env.CODEX_HOME, "config.toml"));
  const { stdout } = await rig.setup(["--allow"]);
  assert.match(stdout, /codex login[^]*no review can run until/);
  assert.doesNotMatch(stdout, /work as usual/);
  assert.deepEqual(readJson(join(folder, "settings.json")), {
    permissions: { allow: ["mcp__clonst"] },
  });
  assert.deepEqual([await reviewTools(rig), rig.servers()], [[SERVER_TOOL], {}]);
  assert.equal(existsSync(rig.settingsPath), false);
  await rig.setup(["--plugin"]);
  await rig.setup(["--remove"]);
  assert.deepEqual([await reviewTools(rig), readJson(join(folder, "settings.json"))], [[], {}]);
});

test("an earlier registration keeps its environment, and one in a project is pointed out", async (t) => {
  const { run, setup, servers, sandbox } = await claudeRig(t);
  await run("claude", [
    "mcp",
    "add",
    "clonst",
    "--scope",
    "user",
    "--env",
    "A=1",
    "--",
    "node",
    "/gone.js",
  ]);
  await run("claude", ["mcp", "add", "clonst", "--scope", "local", "--", "node", "/gone.js"]);
  const { stderr } = await setup();
  assert.deepEqual(servers().clonst, {
    type: "stdio",
    command: "node",
    args: [builtProgram, "mcp"],
    env: { A: "1" },
  });
  assert.ok(stderr.includes(`${sandbox.project} has a server of its own`));
});

test("a damaged settings.json is left alone, and the server that worked stays", async (t) => {
  const { run, setup, servers, sandbox, settingsPath } = await claudeRig(t);
  writeFiles(sandbox.home, { ".claude/settings.json": '{ "model": ' });
  assert.match((await setup(["--allow"])).stderr, /was left as it is.*Add "mcp__clonst"/);
  const failed = await run(process.execPath, [builtProgram, "setup", "--plugin"]);
  assert.equal(failed.exitCode, 3);
  assert.match(failed.stderr, /Invalid JSON.*settings\.json/);
  assert.deepEqual(
    [Object.keys(servers()), readFileSync(settingsPath, "utf8")],
    [["clonst"], '{ "model": '],
  );
});

test("without Claude Code, setup says how to install it", async (t) => {
  const { run, sandbox } = await claudeRig(t);
  sandbox.env.PATH = sandbox.project;
  const { exitCode, stderr } = await run(process.execPath, [builtProgram, "setup"]);
  assert.equal(exitCode, 3);
  assert.match(stderr, /npm install -g @anthropic-ai\/claude-code/);
});

test(
  "in a terminal, setup asks before it allows the tools",
  { skip: process.platform !== "linux" },
  async (t) => {
    const { run, settingsPath } = await claudeRig(t);
    async function answering(keys) {
      const command = `"${process.execPath}" "${builtProgram}" setup`;
      const child = run("script", ["-qec", command, "/dev/null"], { input: undefined });
      child.stdout.on("data", (text) => text.includes("[Y/n]") && child.stdin.write(keys));
      assert.equal((await child).exitCode, 0);
      return readJson(settingsPath).permissions?.allow;
    }
    assert.equal(await answering("n\n"), undefined);
    assert.deepEqual(await answering("\n"), ["mcp__clonst"]);
  },
);
