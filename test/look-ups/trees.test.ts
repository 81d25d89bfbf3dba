import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { storeContent } from "../../src/subject/content.ts";
import { anchorQuote } from "../../src/subject/quotes/anchor.ts";
import { config, fingerprint } from "../subject/support.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createProject, filler } from "./support.ts";

test("look-ups and quotes read the commit, the index or the working tree: whichever is under review", async (t) => {
  const box = createProject(t);
  box.commit({ ...filler(), "lib.js": "committed();\n", "a.js": "one();\n" });
  const commit = box.commit({ "a.js": "two();\n" });
  box.commit({ "lib.js": "later();\n", "later.js": "later();\n" });
  box.write({ "lib.js": "staged();\n", "a.js": "three();\n" });
  box.git("add", "-A");
  box.write({ "lib.js": "onDisk();\n", "new.js": "onDisk();\n" });
  const words = ["committed()", "staged()", "onDisk()"];
  for (const [target, word, files] of [
    [{ scope: "commit", ref: commit }, "committed()", ["lib.js"]],
    [{ scope: "staged", paths: ["a.js"] }, "staged()", ["lib.js"]],
    [{ scope: "uncommitted", paths: ["a.js"] }, "onDisk()", ["lib.js", "new.js"]],
  ] as const) {
    const { read, filesWith, scope } = await box.open(target);
    assert.equal(await read("lib.js"), `[1] lib.js: lines 1-1 of 1\n1: ${word};\n`);
    for (const other of words) {
      assert.deepEqual(await filesWith(other), other === word ? files : []);
      const { anchored } = await anchorQuote(scope, { file: "lib.js", quote: other });
      assert.equal(anchored, other === word);
    }
  }
});

test("the subject's own files read as they were sent, also where the project is closed", async (t) => {
  const box = createProject(t);
  box.commit({ "a.js": "old();\n", "gone.js": "gone();\n", "lib.js": "sent();\n", "x.js": "x\n" });
  box.write({ "a.js": "sent();\n" });
  fs.rmSync(box.at("gone.js"));
  box.git("mv", "x.js", "y.js");
  const open = await box.open();
  const closed = await box.open(undefined, { projectPath: null });
  box.write({ "a.js": "edited();\n" });
  for (const { read, filesWith } of [open, closed]) {
    assert.match(await read("a.js"), /1: sent\(\);/);
    assert.match(await read("gone.js"), /gone.js \(deleted; as it was before\).*\n1: gone\(\);/);
    assert.match(await read("x.js"), /renamed to y.js/);
    assert.deepEqual(await filesWith("edited"), []);
  }
  assert.deepEqual(await open.filesWith("sent"), ["a.js", "lib.js"]);
  assert.deepEqual(await closed.filesWith("sent"), ["a.js"]);
  assert.match(await closed.read("lib.js"), /^The project is closed.*\n\n.*not available/);
});

test("a project that is a folder of the repository shows nothing beside it", async (t) => {
  const box = createProject(t);
  box.commit({
    "app/a.js": "1\n",
    "app/lib.js": "word\n",
    "app2/b.js": "word\n",
    "c.js": "word\n",
  });
  box.commit(filler("app/"));
  box.commit({ "app/a.js": "2\n" });
  box.write({ "app/a.js": "3\n" });
  box.git("add", "-A");
  for (const scope of ["uncommitted", "staged", "commit"]) {
    const { ask, filesWith } = await box.open({ scope }, { projectPath: box.at("app") });
    assert.deepEqual(await filesWith("word"), ["app/lib.js"]);
    const { files } = await ask({ file: "lib.js" }, { file: "c.js" }, { file: "../app2/b.js" });
    assert.deepEqual(files, ["app/lib.js"]);
  }
});

test("a folder outside git is read by its .gitignore, and a repository in it by git's rules", async (t) => {
  const box = createProject(t);
  box.write({ "a.js": "a\n", "lib.js": "word\n", ".gitignore": "out/\n", "out/b.js": "word\n" });
  box.write({ "inner/c.js": "word\n", "inner/mine.js": "word\n" });
  box.gitIn(box.at("inner"), "init", "-q");
  box.write({ "inner/.git/info/exclude": "mine.js\n" });
  const { filesWith } = await box.open({ scope: "files", paths: ["a.js"] });
  assert.deepEqual(await filesWith("word"), ["inner/c.js", "lib.js"]);
});

test("a pasted plan can be checked against its project", async (t) => {
  const box = createProject(t);
  box.commit({ "src/pay.js": "function refund() {}\n" });
  const { content } = await storeContent("Call refund twice.\n", config, box.blobs);
  const { ask } = await box.open(null, { content });
  const { summaries, files } = await ask({ search: "refund" });
  assert.deepEqual(summaries, ['"refund": 2 matches in 2 files']);
  assert.deepEqual(files, ["<content>", "src/pay.js"]);
});

test("text is found in any encoding", async (t) => {
  const box = createProject(t);
  const text = "const größe = 1;\r\nnext();\r\n";
  box.commit({
    ...filler(),
    "be.js": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "latin.js": Buffer.from(text, "latin1"),
    "le.js": Buffer.from(`\ufeff${text}`, "utf16le"),
    "utf8.js": `\ufeff${text}`,
  });
  box.write({ "a.js": "a\n" });
  const { filesWith } = await box.open();
  for (const word of ["const größe", "öß", "1;\nnext"]) {
    assert.deepEqual(await filesWith(word), ["be.js", "latin.js", "le.js", "utf8.js"], word);
  }
});

test("an installed package's source is read by its path, and nothing else that is ignored", async (t) => {
  const box = createProject(t);
  box.commit({ ".gitignore": "node_modules\n.venv\nlocal.js\n" });
  const store = "node_modules/.pnpm/linked@1/node_modules/linked";
  const python = ".venv/lib/python3.12/site-packages/pkg/api.py";
  const readable = ["node_modules/pay/index.js", `${store}/index.js`, python];
  const refused = ["node_modules/pay/data.txt", "node_modules/.cache/app.js", "local.js"];
  for (const name of [...readable, ...refused]) box.write({ [name]: "installed\n" });
  writeFiles(box.home, { "node_modules/far/index.js": "installed\n" });
  fs.symlinkSync(box.at(store), box.at("node_modules/linked"));
  fs.symlinkSync(join(box.home, "node_modules/far"), box.at("node_modules/far"));
  fs.symlinkSync(box.at("local.js"), box.at("node_modules/pay/local.js"));
  box.write({ "a.js": "a\n" });
  const { ask, filesWith } = await box.open();
  const names = [
    "node_modules/pay/index.js",
    "node_modules/linked/index.js",
    "site-packages/pkg/api.py",
    "node_modules/far/index.js",
    "node_modules/pay/local.js",
    "../node_modules/far/index.js",
    ...refused,
  ];
  assert.deepEqual((await ask(...names.map((file) => ({ file })))).files, readable);
  assert.deepEqual(await filesWith("installed"), []);
  assert.match((await ask({ file: "node_modules/pay" })).text, /one source file at a time/);
  assert.deepEqual(await filesWith("installed", readable[0]), [readable[0]]);
  const inOneTurn = await ask({ file: readable[0] }, { search: "x", file: "node_modules/pay" });
  assert.match(inOneTurn.summaries[1], /not available/);
});

test("a search says where it saw only the summary of a lock file", async (t) => {
  const box = createProject(t);
  const lock = (version) => `a.example/one v1.0.0 h1:AAAA=\nb.example/two ${version} h1:BBBB=\n`;
  box.commit({ "go.sum": lock("v1.0.0"), "a.js": "1\n" });
  box.write({ "go.sum": lock("v2.0.0") });
  const { ask } = await box.open();
  const note = /Of go\.sum, only the summary of the change was searched/;
  assert.match((await ask({ search: "a.example/one" })).text, note);
  assert.doesNotMatch((await ask({ search: "a.example/one", file: "a.js" })).text, note);
});

test("a look-up starts no program that the repository names, and writes nothing", async (t) => {
  const box = createProject(t);
  box.commit({ ...filler(), ".gitattributes": "*.js diff=own filter=own\n", "lib.js": "word\n" });
  box.commit({ "a.js": "1\n" });
  box.write({ "a.js": "2\n" });
  box.git("add", "-A");
  const program = `touch ${join(box.home, "ran")}; cat`;
  const keys = "diff.own.textconv filter.own.clean filter.own.smudge core.fsmonitor pager.grep";
  for (const key of keys.split(" ")) box.git("config", key, program);
  const before = fingerprint(box.project);
  for (const scope of ["uncommitted", "staged", "commit"]) {
    assert.deepEqual(await (await box.open({ scope })).filesWith("word"), ["lib.js"]);
  }
  assert.equal(fs.existsSync(join(box.home, "ran")), false);
  assert.deepEqual(fingerprint(box.project), before);
});
