import assert from "node:assert/strict";
import { test } from "node:test";
import { commitMessagesFor, conventionsFor } from "../../src/subject/look-ups/project-knowledge.ts";
import { config, githubToken, numbered } from "../subject/support.ts";
import { createProject } from "./support.ts";

test("the conventions are those on the way to a changed file, each once, redacted and bounded", async (t) => {
  const box = createProject(t);
  box.commit({
    ".gitignore": "src/CLAUDE.md\n",
    "AGENTS.md": `Use tabs. ${githubToken()}\n`,
    "CLAUDE.md": `Use tabs. ${githubToken()}\n`,
    "src/CLAUDE.md": "Private notes.\n",
    "src/pay/CLAUDE.md": numbered(2000, "rule"),
    "web/CLAUDE.md": "Unrelated.\n",
  });
  box.write({ "src/pay/a.js": "1\n" });
  const { scope } = await box.open();
  const text = await conventionsFor(scope);
  assert.deepEqual(text.match(/(?<=^==== )\S+/gm), ["AGENTS.md", "src/pay/CLAUDE.md"]);
  assert.match(
    text,
    /Use tabs. \[REDACTED[^]*of 2000 lines; the rest can be looked up\)\nrule 1\n/,
  );
  assert.ok(text.length < 4500);
  assert.equal(await conventionsFor({ ...scope, projectPath: null }), "");
});

test("the commit messages are those of the commits under review, the oldest first", async (t) => {
  const box = createProject(t);
  box.commit({ "a.js": "0\n" }, "Start");
  box.git("checkout", "-qb", "work");
  box.commit({ "a.js": "1\n" }, `Add refunds\n\nThe key is ${githubToken()}`);
  box.commit({ "a.js": "2\n" }, "Round them");
  box.write({ "a.js": "3\n" });
  const messages = async (target) =>
    commitMessagesFor((await box.open(target)).scope.snapshot, config);
  const both = /^Add refunds\n\nThe key is \[REDACTED.*\]\n\n---\n\nRound them$/;
  assert.match(await messages({ scope: "branch" }), both);
  assert.match(await messages({ scope: "commit", ref: "main..work" }), both);
  assert.equal(await messages({ scope: "commit" }), "Round them");
  assert.equal(await messages({ scope: "commit", ref: "main" }), "Start");
  assert.equal(await messages({ scope: "uncommitted" }), "");

  box.commit({}, `Long\n\n${numbered(3000)}`);
  const bounded = await messages({ scope: "branch" });
  assert.match(bounded, /^Add refunds[^]*Round them[^]*Long\n\nline 1\n[^]*\[…\]$/);
  assert.ok(bounded.length < 6100);
});
