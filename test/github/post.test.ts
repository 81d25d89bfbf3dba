import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { offered } from "../cli/rig.ts";
import { approval, demand, objection, question } from "../support/answers.ts";
import { doubled, FAULTY, FIXED, pullRig, skip } from "./rig.ts";

const outsideTheDiff = demand("The rate is wrong", {
  file: "src/pay.js",
  quote: "rate30 = 30",
  detail: "It must be 31.",
});
const minor = {
  minor_defects: [demand("A rate of zero", { file: "src/pay.js", quote: "rate0 = 0" })],
};

test(
  "review, post, push a fix, continue and post again leave one summary, and the fixed finding marked",
  { skip },
  async (t) => {
    const { github, push, review, objectTo, post, summary, writes, clonst } = await pullRig(t);
    await objectTo(
      [doubled({ detail: "Each customer gets twice the sum." }), outsideTheDiff],
      minor,
    );
    const dry = await clonst(["post", "--dry-run"]);
    assert.match(
      dry.stdout,
      /a new comment on src\/pay\.js:1 [^]*twice the sum[^]*the summary, created/,
    );
    assert.deepEqual(writes(), []);

    assert.match(
      (await clonst(["post"])).stdout,
      /^Posted review \w+ to \S+pull\/12: 2 new comments, summary created\./,
    );
    assert.deepEqual(
      github.lineComments.map(({ path, line }) => [path, line].join(":")),
      ["src/pay.js:1", "src/pay.js:2"],
    );
    assert.match(
      summary(),
      /Changes needed[^]*Reviewed by local[^]*F1.*discussion_r[^]*F2.*\n {2}> It must be 31\./,
    );
    assert.doesNotMatch(summary(), /twice the sum/);
    const count = writes().length;
    assert.equal((await post()).summary.action, "unchanged");
    assert.equal(writes().length, count);

    const head = push({ "src/pay.js": FIXED });
    await review(approval({ F1: "resolved" }), ["--continue", "--waive", "F2=Agreed with finance"]);
    assert.deepEqual(
      (await post()).marked.map(({ id, state }) => [id, state]),
      [["F1", "resolved"]],
    );
    assert.equal(github.lineComments.length, 2);
    assert.match(github.lineComments[0].body, /> \*\*Resolved\.\*\*[^]*twice the sum/);
    assert.match(
      summary(),
      /Consensus[^]*#### Fixed\n\n.*F1[^]*#### Waived by the user\n\n.*F2.*\n {2}> Agreed with finance/,
    );
    assert.ok(summary().includes(head.slice(0, 10)));
    assert.deepEqual(
      github.reviews.map(({ event }) => event),
      ["COMMENT"],
    );
  },
);

test(
  "another machine doubles nothing, loses no words, and marks what has gone",
  { skip },
  async (t) => {
    const { github, push, review, objectTo, post, summary, otherMachine } = await pullRig(t);
    await objectTo([doubled()], minor);
    await post();
    const elsewhere = otherMachine();
    await review(
      objection([doubled({ title: "Pays twice", detail: "In other words." })]),
      undefined,
      elsewhere,
    );
    assert.deepEqual((await post([], elsewhere)).added, []);
    assert.match(summary(), /Pays twice\n {2}> In other words\.[^]*not ruled on by this one/);

    push({ "src/pay.js": FIXED.replace("rate0 = 0", "rate0 = 1") });
    await review(approval({ F1: "resolved" }), ["--continue"], elsewhere);
    await post([], elsewhere);
    assert.equal(github.lineComments.length, 2);
    assert.match(github.lineComments[0].body, /Resolved[^]*The refund is doubled/);
    assert.match(github.lineComments[1].body, /Outdated[^]*A rate of zero/);
  },
);

test(
  "a marker that another account forged is not taken for ours, among over 100 comments",
  { skip },
  async (t) => {
    const { github, push, theirGit, review, objectTo, post, summary } = await pullRig(t);
    await objectTo([doubled()]);
    const dry = await post(["--dry-run"]);
    const place = { path: "src/pay.js", line: 1, commit: theirGit("rev-parse", "HEAD") };
    for (let id = 1; id <= 130; id++) {
      github.comments.push({ id, login: "stranger", body: dry.summary.body });
      github.lineComments.push({ id, login: "stranger", body: dry.added[0].body, ...place });
    }
    github.lineComments.push({
      id: 131,
      login: "reviewer",
      body: `> ${dry.added[0].body}`,
      ...place,
    });
    const theirs = () =>
      structuredClone([github.comments.slice(0, 130), github.lineComments.slice(0, 131)]);
    const before = theirs();

    await post();
    push({ "src/pay.js": FIXED });
    await review(approval({ F1: "resolved" }), ["--continue"]);
    await post();
    assert.deepEqual(theirs(), before);
    assert.match(
      github.lineComments
        .slice(131)
        .map(({ body }) => body)
        .join(),
      /^[^,]*Resolved[^]*doubled$/,
    );
    assert.equal(github.lineComments.length, 132);
    assert.match(summary(), /Consensus/);
  },
);

test(
  "it refuses a head that is not what was reviewed, and takes the same files under a new message",
  { skip },
  async (t) => {
    const { push, theirGit, objectTo, json, post, writes } = await pullRig(t);
    await objectTo([doubled()]);
    for (const files of [{ "src/pay.js": FIXED }, { "src/new.js": "steal();\n" }]) {
      push(files);
      const { code, message, hint } = await json(["post"]);
      assert.deepEqual([code, message.includes(`differs in ${Object.keys(files)[0]}.`)], [2, true]);
      assert.match(hint, /--continue/);
      theirGit("reset", "-q", "--hard", "HEAD~");
    }
    assert.deepEqual(writes(), []);
    const reworded = push({}, "--amend", "-m", "Reworded");
    assert.equal((await post()).commit, reworded);
  },
);

test(
  "work that was reviewed before its commit goes to this branch's pull request, from a fork",
  { skip },
  async (t) => {
    const { sandbox, github, review, json, post, summary } = await pullRig(t);
    sandbox.git("remote", "rename", "origin", "upstream");
    sandbox.git("remote", "add", "origin", "git@github.com:me/shop.git");
    sandbox.git("switch", "-qc", "mine");
    sandbox.commit({ "src/earlier.js": "export const earlier = 1;\n" });
    sandbox.write({ "src/pay.js": FAULTY, ".env.client": "A=1\n", "app.min.js": "a()\n" });
    await review(objection([doubled()], {}, { questions: [question("Is a bonus meant?")] }), []);
    assert.match((await json(["post"])).message, /mine has no open pull request/);

    github.pulls.push({ number: 13, title: "Mine", body: null, label: "me:mine" });
    const pushBranch = () => sandbox.git("push", "-q", github.bare, "HEAD:refs/pull/13/head");
    pushBranch();
    assert.match((await json(["post"])).message, /differs in src\/pay\.js/);
    rmSync(join(sandbox.project, ".env.client"));
    sandbox.commit();
    pushBranch();
    assert.equal((await post()).pull_request, `${github.url}/pull/13`);
    assert.equal(github.lineComments.length, 1);
    assert.match(summary(), /Q1\*\*\n {2}> Is a bonus meant\?[^]*Not reviewed[^]*src\/earlier\.js/);
    assert.match(summary(), /Not approved · Waiting for an answer[^]*app\.min\.js/);
    assert.doesNotMatch(summary(), /\.env/);
  },
);

test(
  "no local path and no secret is posted or printed, also where redaction is off",
  { skip },
  async (t) => {
    const { sandbox, github, configure, review, objectTo, post, clonst } = await pullRig(t);
    configure({ redact_secrets: false });
    const token = `ghp_${"a1B2".repeat(9)}`;
    const paths = [
      `${sandbox.project}/notes.txt`,
      "/Users/someone/work/a.js",
      String.raw`C:\Users\someone\a.js`,
      "~/.ssh/id",
    ];
    const words = `${token} ${sandbox.env.GH_TOKEN} ${paths.join(" ")}, but /api/users and /etc/passwd stay.`;
    await objectTo(
      [doubled({ title: words, detail: words }), demand("Elsewhere", { file: paths[0] })],
      { unchecked: [words] },
    );
    await review(objection([], { F1: "upheld" }, { unchecked: [words] }), [
      "--continue",
      "--waive",
      `F2=${words}`,
    ]);
    await post();

    const printed = (await clonst(["report", "--format", "comment"])).stdout;
    assert.match(
      printed,
      /^### Clonst review: Changes needed[^]*Commit `\w{10}`[^]*F1.*`src\/pay\.js:1`/,
    );
    for (const body of [printed, github.comments[0].body, github.lineComments[0].body]) {
      assert.match(body, /\(local path\), but \/api\/users and \/etc\/passwd stay/);
      for (const secret of [token, sandbox.env.GH_TOKEN, sandbox.home, "someone", ".ssh"]) {
        assert.ok(!body.includes(secret), `${secret} in ${body}`);
      }
    }
  },
);

test(
  "the terminal offers the command that posts, and the list names the pull request",
  { skip },
  async (t) => {
    const { sandbox, github, willAnswer, clonst, json } = await pullRig(t);
    willAnswer(approval());
    const [command] = offered((await clonst(["review", "--pr", "12"])).stdout);
    assert.deepEqual(github.comments, []);
    assert.equal((await clonst(command, { cwd: sandbox.home })).code, 0);
    assert.equal(github.comments.length, 1);
    const [{ root, goal }] = (await json(["list"])).reviews;
    assert.deepEqual([root, goal], [sandbox.project, `${github.url}/pull/12`]);
  },
);
