// What each page's commands start from, and the steps that its reader would take by hand.

import { join } from "node:path";
import { claudeRig } from "../install/rig.ts";
import { approval, demand, lookUp, objection, question } from "../support/answers.ts";
import { startGitHub } from "../support/github/server.ts";
import { BEFORE, FAULTY, FINDS_THE_BUG, FIXED, SEES_THE_FIX, shop } from "./shop.ts";

async function readme(t) {
  const sandbox = await shop(t, [FINDS_THE_BUG, SEES_THE_FIX]);
  return { sandbox, byHand: { "fix pay.js": () => sandbox.write(FIXED) } };
}

async function claudeCode(t) {
  const { sandbox, converse } = await claudeRig(t, [FINDS_THE_BUG, SEES_THE_FIX]);
  sandbox.commit(BEFORE);
  const tool = "mcp__plugin_clonst_clonst__clonst_review";
  const target = { scope: "uncommitted" };
  function firstRound() {
    sandbox.write(FAULTY);
    return { tool, input: { target, context: "Allow partial refunds" } };
  }
  function secondRound({ toolResult }) {
    sandbox.write(FIXED);
    const [, thread_id] = /"thread_id":"([^"]+)"/.exec(toolResult.text);
    return { tool, input: { thread_id, responses: [{ id: "F1", action: "fixed" }] } };
  }
  const ask = () => converse("Allow partial refunds.", [firstRound, secondRound]);
  return { sandbox, byHand: { 'ask Claude Code: "Allow partial refunds."': ask } };
}

async function terminal(t) {
  const sandbox = await shop(t, [lookUp([{ search: "refund(" }]), FINDS_THE_BUG, SEES_THE_FIX]);
  return { sandbox, byHand: { "fix pay.js": () => sandbox.write(FIXED) } };
}

async function disagreeing(t) {
  const noRetry = demand("A failed refund is never retried", { file: "pay.js" });
  const upheld = { id: "F1", ruling: "upheld", reason: "I see no retry in the gateway." };
  const sandbox = await shop(t, [
    objection([noRetry]),
    objection([], {}, { rulings: [upheld] }),
    objection(
      [{ ...noRetry, repeats: "D1" }],
      {},
      { questions: [question("Are fees refunded too?")] },
    ),
    approval(),
  ]);
  function editAgain() {
    sandbox.commit();
    sandbox.write(FIXED);
  }
  return { sandbox, byHand: { "commit, then change pay.js again": editAgain } };
}

async function largeChange(t) {
  const sandbox = await shop(t, () => approval());
  sandbox.commit();
  const rates = Array.from({ length: 1000 }, (_, at) => `export const rate${at} = ${at};\n`).join(
    "",
  );
  for (const folder of ["billing", "orders", "generated"]) {
    for (let file = 1; file <= 10; file++) sandbox.write({ [`${folder}/rates${file}.js`]: rates });
  }
  return { sandbox };
}

async function team(t) {
  const sandbox = await shop(t, [approval()]);
  const remote = join(sandbox.home, "shop.git");
  sandbox.git("clone", "-q", "--bare", ".", remote);
  sandbox.git("remote", "add", "origin", remote);
  sandbox.git("fetch", "-q");
  sandbox.git("switch", "-qc", "refunds");
  sandbox.commit(FIXED);
  function moveToRunner() {
    sandbox.gitIn(sandbox.home, "clone", "-q", "-b", "refunds", remote, "runner");
    sandbox.project = join(sandbox.home, "runner");
    sandbox.env.CLONST_HOME = join(sandbox.home, "empty");
  }
  return { sandbox, byHand: { "in a fresh clone, with refunds checked out": moveToRunner } };
}

async function pullRequest(t) {
  const sandbox = await shop(t, [FINDS_THE_BUG, SEES_THE_FIX]);
  const github = await startGitHub(sandbox);
  sandbox.git("remote", "add", "origin", `${github.url}.git`);
  sandbox.git("push", "-q", "origin", "main");
  function push(files) {
    sandbox.git("switch", "-q", "refunds");
    sandbox.commit(files);
    sandbox.git("push", "-q", "origin", "HEAD:refs/pull/12/head");
    sandbox.git("switch", "-q", "main");
  }
  sandbox.git("branch", "refunds");
  push(FAULTY);
  github.pulls.push({
    number: 12,
    title: "Allow partial refunds",
    body: "",
    label: "acme:refunds",
  });
  return { sandbox, byHand: { "your colleague pushes a fix": () => push(FIXED) } };
}

async function privacy(t) {
  const sandbox = await shop(t, []);
  sandbox.commit();
  const secret = "k8Jq2vXw9LmZ4rTb";
  sandbox.write({ ".env": `DB_PASSWORD=${secret}\n`, "db.js": `const password = "${secret}";\n` });
  return { sandbox };
}

export const SCENES = {
  "README.md": readme,
  "docs/guides/claude-code.md": claudeCode,
  "docs/guides/terminal.md": terminal,
  "docs/guides/disagreeing.md": disagreeing,
  "docs/guides/large-change.md": largeChange,
  "docs/guides/team.md": team,
  "docs/guides/pull-request.md": pullRequest,
  "docs/guides/what-is-sent.md": privacy,
};
