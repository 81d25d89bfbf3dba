import assert from "node:assert/strict";
import { test } from "node:test";
import { localReviewer } from "../approvals/local.ts";
import { config, createReview, fingerprint } from "../subject/support.ts";
import { approval, demand, objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { npmLock } from "./lock-files.ts";

test("--exclude is remembered with the target, and its files stay uncovered", (t) => {
  const box = createSandbox(t);
  const { review, lastPrompt, clonst } = localReviewer(box);
  box.commit();
  box.write({ "a.js": "a();\n", "b.js": "second();\n", "gen/api.js": "HIDDEN();\n" });
  const first = review(approval(), ["--exclude", "./gen/", "--exclude", "*.snap"]);
  assert.deepEqual(first.subject.omitted, [
    { file: "gen/api.js", reason: "excluded from this review" },
  ]);
  assert.match(first.warnings.join(), /"\*\.snap", matches no file/);
  assert.match(lastPrompt(), /"gen\/api.js": excluded/);
  assert.doesNotMatch(lastPrompt(), /HIDDEN/);

  box.write({ "a.js": "a(1);\n" });
  assert.equal(review(approval(), ["--continue"]).subject.files, 2);
  assert.equal(review(approval(), ["--continue", "--exclude", "b.js"]).subject.files, 1);
  assert.match(
    clonst(["check"]).stdout,
    /not covered gen\/api.js[^]*review --continue --uncommitted\n/,
  );
  review(approval(), ["--continue", "--uncommitted"]);
  assert.equal(clonst(["check"]).status, 0);
});

test("a file with an open finding cannot be excluded, nor can piped text", (t) => {
  const box = createSandbox(t);
  const { review } = localReviewer(box);
  box.commit();
  box.write({ "a.js": "a();\n", "b.js": "b();\n" });
  review(objection([demand("Wrong", { file: "a.js" })]));
  assert.match(
    review(approval(), ["--continue", "--exclude", "a.js"]).message,
    /could not rule on F1/,
  );
  assert.match(
    review(approval(), ["-", "--exclude", "a.js"], { input: "A plan." }).message,
    /--exclude/,
  );
});

test("a pattern may start at the project's folder, and brings back nothing that the settings leave out", async (t) => {
  const review = createReview(t);
  review.commit();
  review.write({
    "app/a.js": "a();\n",
    "app/gen/b.js": "b();\n",
    "app/c.js": "c();\n",
    "app/.env": "A=1\n",
  });
  const target = { scope: "uncommitted", exclude: ["gen/b.js", "!c.js", "!.env"] };
  const { paths } = await review.take(target, {
    cwd: review.at("app"),
    config: { ...config, exclude: ["c.js"] },
  });
  assert.deepEqual(paths, ["app/a.js"]);
});

test("only the base commit's marks make a file generated, in nested attribute files too", async (t) => {
  const review = createReview(t);
  review.commit({
    ".gitattributes":
      '[attr]built linguist-generated\r\n*.pb.go built\r\n"a b.js" linguist-generated=true\r\n*.json linguist-generated\r\n',
    "api/.gitattributes": "own.pb.go -linguist-generated\nclient/** linguist-generated\n",
    "package-lock.json": npmLock(),
  });
  const names = [
    "x.pb.go",
    "a b.js",
    "api/own.pb.go",
    "api/client/c.js",
    "client/c.js",
    "sly/s.js",
  ];
  review.write(Object.fromEntries(names.map((name) => [name, `run("${name}");\n`])));
  review.write({
    "sly/.gitattributes": "* linguist-generated\n",
    ".git/info/attributes": "client/* linguist-generated\n",
  });
  review.write({ "package-lock.json": npmLock({ sum: "bbbb" }) });
  const before = fingerprint(review.project);
  const { omitted } = await review.take();
  assert.deepEqual(Object.keys(omitted), ["a b.js", "api/client/c.js", "x.pb.go"]);
  assert.equal(omitted["x.pb.go"], "marked linguist-generated");
  assert.deepEqual(fingerprint(review.project), before);
});

test("a generated file fails only the strict check, and stays in a review that has shown it", async (t) => {
  const review = createReview(t);
  review.commit({ ".gitattributes": "gen.js linguist-generated\n" });
  review.write({ "gen.js": "generated();\n" });
  const { clonst } = localReviewer(review);
  assert.equal(clonst(["check"]).status, 0);
  assert.equal(clonst(["check", "--strict"]).status, 1);
  await review.take({ scope: "files", paths: ["gen.js"] });
  assert.deepEqual((await review.take()).paths, ["gen.js"]);
});
