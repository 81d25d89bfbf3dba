import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { identifyRepository } from "../../src/approvals/repository/identify.ts";
import { homeAt } from "../../src/store/home.ts";
import { locateRepository } from "../../src/subject/git/repository.ts";
import { setUp } from "./rig.ts";

function setUpIdentity(t) {
  const box = setUp(t);
  const identify = async (folder) =>
    identifyRepository(homeAt(box.clonstHome), await locateRepository(folder));
  const idOf = async (folder) => (await identify(folder)).id;
  return { ...box, identify, idOf, beside: (name) => join(box.home, name) };
}

test("a repository keeps its id in a worktree, after a move and on another disk", async (t) => {
  const box = setUpIdentity(t);
  const id = await box.idOf(box.project);
  box.git("worktree", "add", "-q", box.beside("tree"));
  assert.equal(await box.idOf(box.beside("tree")), id);
  fs.renameSync(box.project, box.beside("moved"));
  assert.equal(await box.idOf(box.beside("moved")), id);
  fs.cpSync(box.beside("moved"), box.beside("far"), { recursive: true });
  fs.rmSync(box.beside("moved"), { recursive: true });
  assert.equal(await box.idOf(box.beside("far")), id);
});

test("a clone, a copy and a new project in the old folder are other repositories", async (t) => {
  const box = setUpIdentity(t);
  const ids = [await box.idOf(box.project)];
  fs.cpSync(box.project, box.beside("copy"), { recursive: true });
  ids.push(await box.idOf(box.beside("copy")));
  box.git("clone", "-q", ".", box.beside("clone"));
  fs.rmSync(box.project, { recursive: true });
  ids.push(await box.idOf(box.beside("clone")));
  fs.mkdirSync(box.project);
  box.commit({ "other.js": "other\n" });
  ids.push(await box.idOf(box.project));
  assert.equal(new Set(ids).size, 4);
});

test("reviews that name only a path are found after a move, but not by a later clone", async (t) => {
  const box = setUpIdentity(t);
  box.write({ "b.js": "two\n" });
  await box.open()();
  fs.rmSync(join(box.clonstHome, "repositories.jsonl"), { force: true });
  box.git("clone", "-q", ".", box.beside("clone"));
  fs.renameSync(box.project, box.beside("moved"));
  assert.deepEqual((await box.identify(box.beside("clone"))).paths, [box.beside("clone/.git")]);
  const { paths } = await box.identify(box.beside("moved"));
  assert.deepEqual(paths, [box.beside("moved/.git"), box.at(".git")]);
});
