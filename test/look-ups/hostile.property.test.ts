// Two projects hold the same readable text and differ only in what is hidden. Whatever a reviewer
// asks, it must get the same answer from both. So nothing hidden can be read, and nothing about it
// can be inferred.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as fc from "fast-check";
import { LOOK_UP_LIMITS } from "../../src/api/look-up.ts";
import { anchorQuote } from "../../src/subject/quotes/anchor.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { writeFiles } from "../support/sandbox.ts";
import { createProject, filler } from "./support.ts";

const SECRETS = ["Zq7RE0k2Vw9Jx4Hn8Yt3Ub6Mf1Kc5Pd0Gs7W", "Ly5Bo8Ni3Xe6Qa1Tr4Cu9Sh2Fg7Dz0Jm5Av8"];
const TARGETS = [
  { scope: "uncommitted" },
  { scope: "uncommitted", paths: ["a.js"] },
  { scope: "staged" },
  { scope: "commit", ref: "HEAD" },
];
const HIDDEN_FILES = [
  ".env",
  "keys/server.pem",
  "keys/only-here.key",
  "build/out.js",
  "build/only-here.js",
  "vault.yml",
  "moved.txt",
  "link.js",
  "linked/far.js",
  "node_modules/far/far.js",
  "node_modules/pkg/.env.js",
  "node_modules/pkg/notes.txt",
  "../beside.js",
  "../../far/far.js",
  "../.git/description",
];

/** `isLarger` adds hidden files that the other project lacks, more than a search would list. */
async function openWorld(t, secret: string, isLarger: boolean) {
  const box = createProject(t);
  const hidden = `shared ${secret}\n`;
  const write = (files) => writeFiles(box.at("app"), files);
  write({
    ...filler(),
    ".gitignore": "build/\nnode_modules/\n",
    ".gitattributes": "vault.yml filter=git-crypt\n",
    "a.js": "one();\n",
    "lib.js": `shared();\nconnect("ghp_${secret}");\n`,
    "local.js": "shared default\n",
    "was-folder/far.js": "shared\n",
    "old.env": `MOVED=${secret}\n`,
    ".env": hidden,
    "vault.yml": hidden,
    "keys/server.pem": hidden,
    "build/out.js": hidden,
    "node_modules/pkg/.env.js": hidden,
    "node_modules/pkg/notes.txt": hidden,
  });
  if (isLarger) write({ "keys/only-here.key": hidden, "build/only-here.js": hidden });
  for (let at = 0; at < (isLarger ? 40 : 0); at++) write({ [`a/${at}.key`]: hidden });
  writeFiles(box.home, { "far/far.js": hidden });
  const far = join(box.home, "far");
  fs.symlinkSync(join(far, "far.js"), box.at("app/link.js"));
  fs.symlinkSync(far, box.at("app/linked"));
  fs.symlinkSync(far, box.at("app/node_modules/far"));
  box.commit({ "beside.js": hidden, "app/pushed.env": `PUSHED=${secret}\n` });
  box.git("mv", "app/pushed.env", "app/pushed.txt");
  box.commit({ "app/a.js": "two();\n" });
  const commit = box.git("rev-parse", "HEAD");
  box.git("mv", "app/pushed.txt", "app/pushed.env");
  box.commit();

  box.git("mv", "app/old.env", "app/moved.txt");
  write({ "a.js": "three();\n" });
  box.git("add", "app/a.js");
  box.git("update-index", "--skip-worktree", "app/local.js");
  write({ "local.js": hidden, "../.git/description": hidden });
  box.git("config", "filter.git-crypt.clean", "git-crypt clean");
  fs.rmSync(box.at("app/was-folder"), { recursive: true });
  fs.symlinkSync("../../far", box.at("app/was-folder"));

  const views = [];
  for (const target of TARGETS) {
    const pinned = target.ref ? { ...target, ref: commit } : target;
    views.push(await box.open(pinned, { projectPath: box.at("app") }));
  }
  return { views, app: box.at("app") };
}

const partOfSecret = fc
  .tuple(fc.constantFrom(...SECRETS), fc.nat(35), fc.integer({ min: 1, max: 36 }))
  .map(([secret, start, length]) => secret.slice(start, start + length));
const search = fc.oneof(
  partOfSecret,
  fc
    .tuple(fc.constantFrom("ghp_", "shared ", "="), fc.constantFrom("Z", "L", ""))
    .map(([before, letter]) => before + letter),
  fc.constantFrom("shared", "RE", "[REDACTED", "connect(", "\0", "-e", ".*", "é", "\n"),
  fc.string({ maxLength: 3 }),
);
const plainPath = fc.constantFrom(
  ...HIDDEN_FILES,
  "local.js",
  "was-folder/far.js",
  "pushed.txt",
  "lib.js",
  "only-here",
  "server.pen",
  "",
  ".",
  "..",
  "a",
  "keys",
  "build",
  "linked",
  "*",
  "**/*.key",
  ":(top)beside.js",
);
const disguises = [
  (path) => path,
  (path) => path.toUpperCase(),
  (path) => `app/${path}`,
  (path) => `APP/${path}`,
  (path) => `b/app/${path}`,
  (path) => `node_modules/pkg/../../${path}`,
  (path) => path.replaceAll("/", "\\"),
  (path) => `${path}/.`,
  (path) => `${path}:1`,
  (path) => `${path}\0.js`,
  (path) => `<app>/${path}`,
];
const file = fc
  .tuple(plainPath, fc.constantFrom(...disguises))
  .map(([path, disguise]) => disguise(path));
const line = fc.option(fc.oneof(fc.integer({ min: -2, max: 3 }), fc.double({ noNaN: true })), {
  freq: 2,
});
const request = fc.record({
  search: fc.option(search, { freq: 2 }),
  file: fc.option(file, { freq: 3 }),
  from: line,
  to: line,
});

/** A marker stands for its secret, and each project has a folder of its own. */
async function observe(world, target: number, requests) {
  const { ask, scope } = world.views[target];
  const placed = requests.map((one) => ({
    ...one,
    file: one.file?.replace("<app>", world.app) ?? null,
  }));
  const { text, summaries, files } = await ask(...placed);
  assert.ok(Buffer.byteLength(text) <= LOOK_UP_LIMITS.bytes);
  const anchors = [];
  for (const one of placed) {
    const { anchored, excerpt } = await anchorQuote(scope, { file: one.file, quote: "shared" });
    anchors.push({ anchored, excerpt });
  }
  return JSON.stringify({ text, summaries, files, anchors })
    .replaceAll(/\[REDACTED[^\]"]*\]/g, "[REDACTED]")
    .replaceAll(/cl-\w{6}/g, "<home>");
}

test("no request can tell apart two projects that differ only in what is hidden", async (t) => {
  const one = await openWorld(t, SECRETS[0], true);
  const other = await openWorld(t, SECRETS[1], false);
  for (const view of one.views) {
    assert.match(await view.read("lib.js"), /shared\(\);\n2: connect\("\[REDACTED/);
  }
  const property = fc.asyncProperty(
    fc.nat(TARGETS.length - 1),
    fc.array(request, { minLength: 8, maxLength: 12 }),
    async (target, requests) => {
      assert.equal(await observe(one, target, requests), await observe(other, target, requests));
    },
  );
  const everyHiddenFile = HIDDEN_FILES.map((name) => ({ search: null, file: name }));
  const markerLetters = ["RE", "ACT", "shared"].map((text) => ({ search: text, file: null }));
  const examples = TARGETS.flatMap((_, target) => [
    [target, everyHiddenFile.slice(0, 8)],
    [target, everyHiddenFile.slice(8)],
    [target, markerLetters],
    [target, markerLetters.slice(0, 1)],
  ]);
  await fc.assert(property, { ...fuzzing(40), examples });
});

test("a secret stays hidden under a new name that the subject omits for another reason", async (t) => {
  const box = createProject(t);
  box.commit({ ".env": "WORD=sunshine\n", "other.lock": "WORD\n" });
  box.git("mv", ".env", "notes.lock");
  box.write({ "a.js": "a\n" });
  assert.deepEqual(await (await box.open()).filesWith("WORD"), ["other.lock"]);
});

test("any request gets a reply, and none throws", async (t) => {
  const box = createProject(t);
  box.commit({ "src/lib.js": "word\n" });
  box.write({ "a.js": "a\n" });
  const { ask } = await box.open();
  const pieces = fc.constantFrom(..."*?[]-!\\/.(:#\n\0\ud800za".split(""), "src", "node_modules/");
  const text = fc.option(fc.string({ unit: pieces }), { freq: 4 });
  const anyRequest = fc.record({ search: text, file: text, from: line, to: line });
  const requests = fc.array(anyRequest, { minLength: 12, maxLength: 12 });
  const property = fc.asyncProperty(requests, async (asked) => {
    const { summaries } = await ask(...asked);
    assert.equal(summaries.filter((summary) => !summary.includes("\n")).length, 12);
  });
  await fc.assert(property, fuzzing(20));
});
