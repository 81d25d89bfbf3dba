// Installs as users do. npm builds in a copy of the source, so the checkout's dist/ stays as other tests need it.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { publint } from "publint";
import { approval, objection } from "../support/answers.ts";
import { createSandbox, repositoryRoot, writeFiles } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";
import { claudeRig, PLUGIN_TOOL, readJson, reviewTools, SERVER_TOOL } from "./rig.ts";

const NOT_BUILT_FROM = new Set([".git", "node_modules", "dist", "test", "eval", "bench"]);
// `npm test` describes its own package in the environment. Only the way to the packages is kept.
const isInherited = (name) =>
  !/^(npm|git)_/i.test(name) || /^npm_config_(cache|registry|userconfig)$/i.test(name);
const NPM_ENV = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => isInherited(name))),
  npm_config_prefer_offline: "true",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_update_notifier: "false",
};
const npm = (cwd, ...args) => execa("npm", args, { cwd, env: NPM_ENV, extendEnv: false });

const source = createSandbox(test);
for (const name of readdirSync(repositoryRoot).filter((each) => !NOT_BUILT_FROM.has(each))) {
  cpSync(join(repositoryRoot, name), join(source.project, name), { recursive: true });
}
source.commit();
symlinkSync(join(repositoryRoot, "node_modules"), join(source.project, "node_modules"), "junction");
const [packed] = Object.values<any>(
  JSON.parse((await npm(source.project, "pack", "--json")).stdout),
);
const tarball = join(source.project, packed.filename);

async function install(sandbox, from, isGlobal) {
  const folder = join(sandbox.home, "an empty folder");
  mkdirSync(folder);
  if (!isGlobal) writeFiles(folder, { "package.json": {} });
  await npm(folder, "install", from, ...(isGlobal ? ["--global", "--prefix", folder] : []));
  const isWindows = process.platform === "win32";
  return {
    bin: join(folder, isGlobal ? (isWindows ? "" : "bin") : "node_modules/.bin", "clonst"),
    modules: join(folder, isGlobal && !isWindows ? "lib" : "", "node_modules"),
  };
}

const ORIGINS = {
  "the tarball": tarball,
  "a git URL": `git+${pathToFileURL(source.project).href}`,
};
for (const [origin, from] of Object.entries(ORIGINS)) {
  for (const isGlobal of [false, true]) {
    test(`a ${isGlobal ? "global" : "local"} install from ${origin} reviews to consensus, with no dependency`, async (t) => {
      const rig = await claudeRig(t, [objection(["Wrong fee"]), approval({ F1: "resolved" })]);
      const { sandbox, run } = rig;
      const { bin, modules } = await install(sandbox, from, isGlobal);
      assert.deepEqual(
        readdirSync(modules).filter((name) => !name.startsWith(".")),
        ["clonst"],
      );
      assert.equal(readdirSync(join(modules, "clonst")).includes("node_modules"), false);

      sandbox.commit({ "pay.js": "1;\n" });
      sandbox.write({ "pay.js": "2;\n" });
      const first = await run(bin, ["review", "--format", "json"]);
      assert.equal(first.exitCode, 1, first.stdout + first.stderr);
      sandbox.write({ "pay.js": "3;\n" });
      const { review } = await startServer(sandbox, { command: [bin] });
      assert.equal(
        (await review({ thread_id: JSON.parse(first.stdout).thread_id })).consensus,
        true,
      );

      if (!isGlobal) return;
      assert.ok((await run(bin, ["setup", "--plugin"])).stdout.includes(join(modules, "clonst")));
      assert.deepEqual(await reviewTools(rig), [PLUGIN_TOOL]);
    });
  }
}

test("a server set up through npx still starts once npm's cache is gone", async (t) => {
  const rig = await claudeRig(t);
  const cache = join(rig.sandbox.home, "npm cache");
  const { exitCode, stderr } = await rig.run("npx", [
    "--yes",
    "--offline",
    "--cache",
    cache,
    "--package",
    tarball,
    "clonst",
    "setup",
  ]);
  assert.equal(exitCode, 0, stderr);
  rmSync(cache, { recursive: true });
  assert.deepEqual(await reviewTools(rig), [SERVER_TOOL]);
});

test("the package holds the bundle and the plugin alone, and publint finds nothing to mend", async () => {
  const shipped =
    /^(dist\/[\w.-]+\.(c?js|txt)|dist\/package\.json|\.claude-plugin\/.+|hooks\/.+|schemas\/\w+\.schema\.json|commands\/.+|package\.json|LICENSE|README\.md)$/;
  assert.deepEqual(
    packed.files.map(({ path }) => path).filter((path) => !shipped.test(path)),
    [],
  );
  const { messages } = await publint({
    pack: { tarball: new Uint8Array(readFileSync(tarball)).buffer },
  });
  assert.deepEqual(messages, []);
});

test("the bundle carries the licences of its libraries and of those inside them, and of no tool", () => {
  const notices = readFileSync(join(source.project, "dist", "THIRD-PARTY-LICENSES.txt"), "utf8");
  for (const name of [
    "zod",
    "commander",
    "@modelcontextprotocol/server",
    "@secretlint/core",
    "stubborn-fs",
  ]) {
    const folder = join(repositoryRoot, "node_modules", name);
    const licence = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    assert.ok(
      notices.includes(`\n${name} ${readJson(join(folder, "package.json")).version}\n`),
      name,
    );
    assert.ok(notices.includes(readFileSync(join(folder, licence), "utf8").trim()), name);
  }
  assert.match(notices, /^lodash\.uniq \(inside @secretlint\/.*\n-+\n\nCopyright/m);
  assert.doesNotMatch(notices, /^(typescript|fast-check|playwright-core) /m);
});
