// The built command line, with a command reviewer that gives the answers it is handed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { start } from "../cli/rig.ts";
import { builtProgram, createSandbox, writeFiles } from "../support/sandbox.ts";

const REVIEWER = `
const fs = require("node:fs");
const [folder] = process.argv.slice(2);
fs.writeFileSync(folder + "/prompt.txt", fs.readFileSync(0));
const answers = JSON.parse(fs.readFileSync(folder + "/answers.json", "utf8"));
const [answer, ...later] = answers;
// Parts run side by side and share the last answer, so that one is never rewritten.
if (later.length > 0) fs.writeFileSync(folder + "/answers.json", JSON.stringify(later));
if (answer === "fail") process.exit(1);
console.log(JSON.stringify(answer));
`;

export function reportRig(t, config = {}) {
  const sandbox = createSandbox(t);
  writeFiles(sandbox.home, { "reviewer.cjs": REVIEWER });
  const local = [process.execPath, join(sandbox.home, "reviewer.cjs"), sandbox.home];
  sandbox.configure({ reviewers: ["local"], command_reviewers: { local }, ...config });
  const clonst = (args, options?) =>
    start(sandbox, process.execPath, [builtProgram, ...args], options);
  return {
    sandbox,
    clonst,
    /** One round of the project's review. A list holds the answers of several turns. */
    round: (answers, ...flags) => {
      writeFiles(sandbox.home, { "answers.json": [answers].flat() });
      return clonst(["review", "--continue", ...flags]);
    },
    report: async (format) => (await clonst(["report", "--format", format])).stdout,
    lastPrompt: () => readFileSync(join(sandbox.home, "prompt.txt"), "utf8"),
  };
}
