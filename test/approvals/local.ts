// The built program with a command reviewer, whose next answer a test sets.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { approval } from "../support/answers.ts";
import { builtProgram } from "../support/sandbox.ts";

const REVIEWER = `const fs = require("node:fs");
fs.writeFileSync(process.argv[1], fs.readFileSync(0));
console.log(fs.readFileSync(process.argv[2], "utf8"));`;

export function localReviewer(sandbox) {
  const promptFile = join(sandbox.home, "prompt.txt");
  const answerFile = join(sandbox.home, "answer.json");
  const local = [process.execPath, "-e", REVIEWER, promptFile, answerFile];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local } });

  function clonst(args, options = {}) {
    const defaults = { cwd: sandbox.project, env: sandbox.env, encoding: "utf8" };
    return spawnSync(process.execPath, [builtProgram, ...args], { ...defaults, ...options });
  }
  /** With null, the reviewer fails. */
  function willAnswer(answer) {
    rmSync(promptFile, { force: true });
    if (answer === null) rmSync(answerFile, { force: true });
    else writeFileSync(answerFile, JSON.stringify(answer));
  }
  /** Null where the reviewer was not started since its answer was set. */
  const lastPrompt = () => (existsSync(promptFile) ? readFileSync(promptFile, "utf8") : null);
  function review(answer = approval(), args = [], options = {}) {
    willAnswer(answer);
    return JSON.parse(clonst(["review", "--format", "json", ...args], options).stdout);
  }
  return { clonst, willAnswer, lastPrompt, review };
}
