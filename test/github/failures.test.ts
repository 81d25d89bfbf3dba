// Each gives a right result or a clear error, and the next try doubles nothing.

import assert from "node:assert/strict";
import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import which from "which";
import { approval, demand } from "../support/answers.ts";
import { doubled, pullRig, skip } from "./rig.ts";

const manyLines = (count) => Array.from({ length: count }, (_, at) => `pay(${at + 1});\n`).join("");
const onEachLine = (count, detail = "") =>
  Array.from({ length: count }, (_, at) =>
    demand(`Payment ${at + 1} is unchecked`, {
      file: "src/many.js",
      quote: `pay(${at + 1});`,
      detail,
    }),
  );

test("gh is missing or logged out, or the pull request cannot be had", { skip }, async (t) => {
  const { sandbox, github, review, prompts } = await pullRig(t);
  const onlyGit = join(sandbox.home, "bin");
  mkdirSync(onlyGit);
  symlinkSync(which.sync("git"), join(onlyGit, "git"));
  for (const [pr, options, code, pattern] of [
    ["12", { env: { PATH: onlyGit } }, 3, /cli_not_found .*gh.* not on PATH.*cli\.github\.com/],
    ["12", { env: { GH_TOKEN: "" } }, 3, /not_logged_in .*gh auth login --hostname github\.com/],
    ["12", { env: { GH_TOKEN: "expired" } }, 3, /not_logged_in /],
    ["99", {}, 2, /acme\/shop has no pull request 99.*fork/],
    ["twelve", {}, 2, /names no pull request/],
    ["https://github.com/acme/../pull/12", {}, 2, /names no pull request/],
    ["12", { cwd: sandbox.home }, 2, /only a URL/],
  ] as const) {
    const result = await review(approval(), ["--pr", pr], options);
    assert.match(`${result.kind} ${result.message} ${result.hint}`, pattern);
    assert.deepEqual([result.code, prompts()], [code, []]);
  }

  const away = `${github.bare}.away`;
  github.intercept = ({ path }) => {
    if (!path.includes("/compare/")) return null;
    const sha = sandbox.git("rev-parse", "HEAD");
    renameSync(github.bare, away);
    return { status: 200, body: { merge_base_commit: { sha } } };
  };
  assert.match((await review()).message, /Git could not fetch the pull request from/);
  renameSync(away, github.bare);
  github.intercept = () => null;
  assert.ok((await review()).consensus);
});

for (const [name, options] of Object.entries({
  "a shallow clone": { cloneFlags: ["--depth=1"] },
  "a partial clone": {
    cloneFlags: [
      "--filter=blob:none",
      "--no-checkout",
      "--upload-pack=git -c uploadpack.allowFilter=true upload-pack",
    ],
  },
  "an enterprise host": { host: "git.example.test" },
})) {
  test(`${name} is reviewed and posted to`, { skip }, async (t) => {
    const { github, pushToMain, objectTo, post, summary } = await pullRig(t, options);
    pushToMain({ "src/later.js": "export const later = 1;\n" });
    await objectTo([doubled()]);
    assert.equal((await post()).pull_request, `${github.url}/pull/12`);
    assert.equal(github.lineComments.length, 1);
    assert.ok(summary().includes(`(${github.url}/pull/12#discussion_r`));
  });
}

test("a host that gh is not logged in to gets no request, and so no token", { skip }, async (t) => {
  const { github, review } = await pullRig(t);
  const env = { GH_ENTERPRISE_TOKEN: "dummy" };
  const { code, message } = await review(
    approval(),
    ["--pr", "https://other.example.test/a/b/pull/1"],
    { env },
  );
  assert.deepEqual([code, github.requests], [2, []]);
  assert.match(message, /other\.example\.test is not a GitHub server that gh is logged in to/);
});

test(
  "over 100 comments are posted once, through a rate limit and failures half-way",
  { skip },
  async (t) => {
    const { github, push, objectTo, json, post, summary } = await pullRig(t);
    push({ "src/many.js": manyLines(120) });
    await objectTo(onEachLine(120));
    const spent = { "x-ratelimit-remaining": "0", "x-ratelimit-reset": "4102488000" };
    const isWrite =
      (ending) =>
      ({ method, path }) =>
        method === "POST" && path.endsWith(ending);
    const afterOneBatch = (request) => isWrite("/reviews")(request) && github.reviews.length === 1;
    const lost = { status: 502, body: { message: "Bad Gateway" }, afterEffect: true };
    for (const [hits, reply, pattern] of [
      [
        () => true,
        { status: 403, headers: spent, body: { message: "API rate limit exceeded" } },
        /rate limit .* until 2100-01-0/,
      ],
      [afterOneBatch, { status: 429, headers: { "retry-after": "30" }, body: {} }, /rate limit/],
      [afterOneBatch, lost, /Bad Gateway \(HTTP 502\)/],
      [isWrite("/comments"), lost, /Bad Gateway/],
    ] as const) {
      github.intercept = (request) => (hits(request) ? reply : null);
      const { code, message } = await json(["post"]);
      assert.match(message, pattern);
      assert.equal(code, 3);
    }

    github.intercept = () => null;
    assert.deepEqual((await post()).added, []);
    assert.deepEqual(
      github.lineComments.map(({ line }) => line),
      Array.from({ length: 120 }, (_, at) => at + 1),
    );
    assert.equal(summary().match(/discussion_r/g).length, 120);
  },
);

test(
  "a line that GitHub refuses after all goes into the summary, and the others are posted",
  { skip },
  async (t) => {
    const { github, push, objectTo, post, summary } = await pullRig(t);
    push({ "src/many.js": manyLines(3) });
    await objectTo(onEachLine(3, "Check it."));
    github.refusedLines.push(2);
    await post();
    await post();
    assert.deepEqual(
      github.lineComments.map(({ line }) => line),
      [1, 3],
    );
    assert.match(summary(), /Payment 2 is unchecked\n {2}> Check it\./);
  },
);

test("bodies over GitHub's limit are cut, and say so", { skip }, async (t) => {
  const { github, objectTo, post, summary } = await pullRig(t);
  const general = Array.from({ length: 30 }, (_, at) =>
    demand(`Design flaw number ${at}`, { detail: `${at} @a `.repeat(1500) }),
  );
  await objectTo([doubled({ detail: "` ".repeat(40_000) }), ...general]);
  await post();
  assert.match(github.lineComments[0].body, /…/);
  assert.match(summary(), /Design flaw number 29[^]*no room for some of the details/);
});

test("two posts at once add each comment once", { skip }, async (t) => {
  const { github, objectTo, post, summary } = await pullRig(t);
  await objectTo([doubled()]);
  await Promise.all([post(), post()]);
  assert.equal(github.lineComments.length, 1);
  assert.match(summary(), /F1/);
});
