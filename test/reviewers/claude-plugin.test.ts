import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { claudeRig, PLUGIN_TOOL } from "../install/rig.ts";
import { approval } from "../support/answers.ts";

test("Claude Code with the plugin is reviewed by a Claude that has none of the plugin's tools or hooks", async (t) => {
  const { sandbox, setup, converse } = await claudeRig(t);
  sandbox.commit({ "a.js": "1;\n" });
  sandbox.configure({ project_reads: "shell" });
  await setup(["--plugin", "--allow"]);
  const input = { content: "THE PLAN", reviewers: ["claude"], project_path: sandbox.project };
  const [, reviewer, author] = await converse("AUTHOR_WORDS", [
    { tool: PLUGIN_TOOL, input },
    { json: approval() },
  ]);
  assert.equal(JSON.parse(author.toolResult.text).consensus, true);
  assert.deepEqual(reviewer.tools.toSorted(), ["Glob", "Grep", "Read"]);
  assert.doesNotMatch(
    JSON.stringify(reviewer.body),
    /AUTHOR_WORDS|clonst_review|clonst:review|Unfinished Clonst/,
  );
  // The hooks keep one file for each conversation that they saw.
  const notes = readdirSync(join(sandbox.clonstHome, "logs", "hooks"));
  assert.equal(notes.filter((name) => name.includes("conversation")).length, 1);
});
