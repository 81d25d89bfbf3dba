import assert from "node:assert/strict";
import { mkdirSync, rmdirSync, symlinkSync } from "node:fs";
import test from "node:test";
import { pathMatcher } from "../../src/settings/deny-read.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { homeAt } from "../../src/store/home.ts";
import { createSandbox } from "../support/sandbox.ts";

function load(t, saved) {
  const box = createSandbox(t);
  box.configure(saved);
  return loadConfig(homeAt(box.clonstHome));
}

test("settings read the same however they were saved or typed", (t) => {
  const settings = {
    suggested_max_rounds: 4,
    redact_secrets: false,
    exclude: ["généré/"],
    codex_model: "m",
  };
  const plain = load(t, settings);
  assert.deepEqual(plain.config, { ...plain.config, ...settings });
  assert.deepEqual(plain.warnings, []);
  const text = JSON.stringify(settings, null, 2);
  for (const saved of [
    `\ufeff${text}`,
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    Buffer.from(text, "latin1"),
    text.replaceAll('"', "'"),
    text.replaceAll(/"(.*?)"/g, "“$1”").replaceAll(" ", "\u00a0"),
    text.replaceAll(/"(\w+)":/g, "$1:").replaceAll("\n", "\r"),
    `// Mine\n${text.replace(/\n}$/, ", /* end */ }")}`,
    { suggested_max_rounds: "4", redact_secrets: "False", exclude: "généré/", codex_model: "m " },
  ]) {
    assert.deepEqual(load(t, saved), plain);
  }
});

test("a bad value, an unknown key and a repeated key each give a warning", (t) => {
  const { config, warnings, faults } = load(
    t,
    '{"codex_model": "a", "codex_model": "b", "suggested_max_rounds": "n/a", "codexModel": "c"}',
  );
  assert.deepEqual(faults, []);
  assert.equal(config.suggested_max_rounds, 5);
  assert.match(
    warnings.join(),
    /"codex_model" is set more than once.*"suggested_max_rounds" is not.*mean "codex_model"/,
  );
});

test("a secret file is denied however its path is typed, beside the default ones", (t) => {
  for (const typed of [
    "./config/prod.yml",
    "config\\prod.yml",
    ".\\config\\*",
    " config/prod.yml",
  ]) {
    const { config, warnings } = load(t, { deny_read: [typed, ""] });
    assert.deepEqual(["config/prod.yml", ".env", "a.js"].map(pathMatcher(config.deny_read)), [
      true,
      true,
      false,
    ]);
    assert.deepEqual(warnings, []);
  }
});

test("a pattern that cannot match what it means is a fault", (t) => {
  const repository = createSandbox(t);
  repository.commit();
  for (const typed of [
    `${repository.project}/prod.yml`,
    "$HOME/prod.yml",
    "../prod.yml",
    "config//prod.yml",
    "a.yml;b.yml",
    "'prod.yml'",
    "^prod$",
    ".*\\.sql",
    "#prod.yml",
    "app/[id]/keys.ts",
    "prod[1.yml",
    "prod\u200b.yml",
    "!",
    "~/shop/prod.yml",
    "C:\\shop\\prod.yml",
    "config\new.yml",
    "*.{sql,dump}",
    "a.yml, b.yml",
  ]) {
    assert.match(
      load(t, { deny_read: [typed] }).faults[0]?.problem ?? typed,
      /in "deny_read" is unlikely to match/,
    );
  }
});

test("the read-only sandbox of Codex implies a shell", (t) => {
  assert.equal(load(t, {}).config.project_reads, "look_ups");
  assert.equal(load(t, { codex_sandbox: "read-only" }).config.project_reads, "shell");
});

test("sound patterns are no fault, and match", (t) => {
  for (const [typed, path] of [
    ["/config/prod.yml", "config/prod.yml"],
    ["/var/log/*", "var/log/a"],
    ["[Bb]in/", "bin/a"],
    ["*.py[cod]", "a.pyc"],
    ["~$*", "~$a.docx"],
    [".*.swp", ".a.swp"],
    ["app/\\[id]/keys.ts", "app/[id]/keys.ts"],
    ["\\#prod#", "#prod#"],
    ["Smith? Jo.txt", "Smith, Jo.txt"],
  ]) {
    const { config, faults } = load(t, { deny_read: ["# Mine, all mine", typed] });
    assert.deepEqual(faults, []);
    assert.ok(pathMatcher(config.deny_read)(path), typed);
  }
});

test("a reviewer is named in any letter case, and counts once", (t) => {
  const { config, warnings } = load(t, {
    reviewers: ["Codex", " codex", "LOCAL"],
    fallback_reviewers: "Claude",
    command_reviewers: { Local: ["true"] },
  });
  assert.deepEqual(config.reviewers, ["codex", "Local"]);
  assert.deepEqual(config.fallback_reviewers, ["claude"]);
  assert.deepEqual(warnings, []);
});

test("a file that is there but cannot be read is a fault, and an absent one is none", (t) => {
  const home = homeAt(createSandbox(t).home);
  assert.deepEqual(loadConfig(home).warnings, []);
  mkdirSync(home.config);
  assert.match(loadConfig(home).faults[0].problem, /cannot be read/);
  if (process.platform === "win32") return;
  rmdirSync(home.config);
  symlinkSync("gone.json", home.config);
  assert.match(loadConfig(home).faults[0].problem, /cannot be read/);
});
