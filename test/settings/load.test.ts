import assert from "node:assert/strict";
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
  assert.deepEqual(plain, { config: { ...plain.config, ...settings }, warnings: [] });
  const text = JSON.stringify(settings, null, 2);
  for (const saved of [
    `\ufeff${text}`,
    Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    Buffer.from(text, "latin1"),
    `// Mine\n${text.replace(/\n}$/, ", /* end */ }")}`,
    { suggested_max_rounds: "4", redact_secrets: "False", exclude: "généré/", codex_model: "m " },
  ]) {
    assert.deepEqual(load(t, saved), plain);
  }
});

test("a bad value, an unknown key and a repeated key each give a warning", (t) => {
  const { config, warnings } = load(
    t,
    '{"suggested_max_rounds": "n/a", "denyRead": [], "exclude": ["a"], "exclude": []}',
  );
  assert.equal(config.suggested_max_rounds, 5);
  assert.match(
    warnings.join(),
    /"exclude" is set more than once.*"suggested_max_rounds" is not.*mean "deny_read"/,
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

test("a pattern that cannot match what it means gives a warning", (t) => {
  for (const typed of [
    "~/shop/prod.yml",
    "C:\\shop\\prod.yml",
    "config\new.yml",
    "*.{sql,dump}",
    "a.yml, b.yml",
  ]) {
    assert.match(
      load(t, { deny_read: [typed] }).warnings.join(),
      /in "deny_read" is unlikely to match/,
    );
  }
});

test("the read-only sandbox of Codex implies a shell", (t) => {
  assert.equal(load(t, {}).config.project_reads, "look_ups");
  assert.equal(load(t, { codex_sandbox: "read-only" }).config.project_reads, "shell");
});
