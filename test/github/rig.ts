// A repository on a stand-in for GitHub, a colleague who pushes to it, and the user's clone.

import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { start } from "../cli/rig.ts";
import { approval, demand, objection } from "../support/answers.ts";
import { startGitHub } from "../support/github/server.ts";
import { builtProgram, createSandbox, writeFiles } from "../support/sandbox.ts";

/** `gh` is pointed at the server through a Unix socket. */
export const skip = process.platform === "win32";

const FILLER = Array.from({ length: 40 }, (_, at) => `export const rate${at} = ${at};\n`).join("");
const payFile = (refund) => `export const refund = ${refund};\n${FILLER}`;
export const BEFORE = payFile("(amount) => amount");
export const FAULTY = payFile("(amount) => amount * 2");
export const FIXED = payFile("(amount, paid) => Math.min(amount, paid)");

export const doubled = (fields = {}) =>
  demand("The refund is doubled", { file: "src/pay.js", quote: "amount * 2", ...fields });

/** Takes the next of its answers, and adds its prompt to a log. */
const REVIEWER = `const fs = require("node:fs");
fs.appendFileSync(process.argv[1], JSON.stringify(fs.readFileSync(0, "utf8")) + "\\n");
const [next, ...rest] = JSON.parse(fs.readFileSync(process.argv[2], "utf8"));
fs.writeFileSync(process.argv[2], JSON.stringify(rest));
console.log(JSON.stringify(next));`;

/** Pull request 12 doubles a refund. The user's clone does not have its commit. */
export async function pullRig(t, { host = "github.com", base = {}, cloneFlags = [] } = {}) {
  const sandbox = createSandbox(t);
  const github = await startGitHub(sandbox, { host });
  const colleague = join(sandbox.home, "colleague");
  const theirGit = (...args) => sandbox.gitIn(colleague, ...args);
  function commit(files, ...flags) {
    writeFiles(colleague, files);
    theirGit("add", "-A");
    theirGit("commit", "-q", "--allow-empty", "-m", "Change", ...flags);
    return theirGit("rev-parse", "HEAD");
  }
  function push(files, ...flags) {
    const head = commit(files, ...flags);
    theirGit("push", "-qf", github.bare, "HEAD:refs/pull/12/head");
    return head;
  }
  function pushToMain(files) {
    theirGit("switch", "-q", "main");
    commit(files);
    theirGit("push", "-q", github.bare, "main");
    theirGit("switch", "-q", "refunds");
  }
  sandbox.gitIn(sandbox.home, "init", "-q", "-b", "main", colleague);
  commit({ "src/pay.js": BEFORE, "src/till.js": "refund(order.total);\n", ...base });
  theirGit("push", "-q", github.bare, "main");
  sandbox.git("clone", "-q", "--no-local", ...cloneFlags, `${github.url}.git`, ".");
  theirGit("switch", "-qc", "refunds");
  push({ "src/pay.js": FAULTY });
  github.pulls.push({
    number: 12,
    title: "Pay refunds",
    body: "Never above the payment.",
    label: "stranger:refunds",
  });

  const promptLog = join(sandbox.home, "prompts.jsonl");
  const answerFile = join(sandbox.home, "answers.json");
  const settings = {
    reviewers: ["local"],
    command_reviewers: { local: [process.execPath, "-e", REVIEWER, promptLog, answerFile] },
  };
  const configure = (more = {}) => sandbox.configure({ ...settings, ...more });
  configure();

  const clonst = (args, options?) =>
    start(sandbox, process.execPath, [builtProgram, ...args], options);
  async function json(args, options?) {
    const { code, stdout } = await clonst([...args, "--format", "json"], options);
    return { code, ...JSON.parse(stdout) };
  }
  function willAnswer(...answers) {
    rmSync(promptLog, { force: true });
    writeFileSync(answerFile, JSON.stringify(answers));
  }
  /** Those since the answers were set. */
  const prompts = () =>
    existsSync(promptLog)
      ? readFileSync(promptLog, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  function review(answers = approval(), args = ["--pr", "12"], options?) {
    willAnswer(...[answers].flat());
    return json(["review", ...args], options);
  }
  const objectTo = (demands, fields = {}) => review(objection(demands, {}, fields));
  async function post(args = [], options?) {
    const result = await json(["post", ...args], options);
    assert.equal(result.code, 0, result.message);
    return result;
  }
  /** Another home, as a colleague's machine or a CI runner has. */
  function otherMachine() {
    const env = { CLONST_HOME: join(sandbox.home, "other-home") };
    writeFiles(env.CLONST_HOME, { "config.json": settings });
    return { env };
  }
  const writes = () =>
    github.requests.filter(({ method, path }) => method !== "GET" && path !== "/graphql");
  function summary() {
    const own = github.comments.filter(({ login }) => login === github.login);
    assert.equal(own.length, 1);
    return own[0].body;
  }
  const colleagues = { push, pushToMain, theirGit };
  const reviewing = { configure, settings, willAnswer, prompts, review, objectTo };
  return {
    sandbox,
    github,
    clonst,
    json,
    post,
    otherMachine,
    writes,
    summary,
    ...colleagues,
    ...reviewing,
  };
}
