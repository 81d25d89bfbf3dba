import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { pages } from "../../scripts/reference.ts";
import { toolList } from "../../scripts/tool-list.ts";
import { ERROR_KINDS } from "../../src/api/error.ts";
import { repositoryRoot } from "../support/sandbox.ts";

const read = (path) => readFileSync(path, "utf8");
const readme = join(repositoryRoot, "README.md");

test("the reference tables match the schemas", () => {
  for (const { path, text, fresh } of pages()) {
    assert.equal(text, fresh, `${path} is stale: run \`npm run docs\``);
  }
});

test("the list that the server gives matches the tools' definitions", () => {
  const { path, fresh } = toolList();
  assert.equal(read(path), fresh, `${path} is stale: run \`npm run docs\``);
});

test("every error kind has a fix in the troubleshooting page", () => {
  const [, fixes] = read(join(repositoryRoot, "docs/troubleshooting.md")).split("## What to do");
  assert.deepEqual(
    Object.keys(ERROR_KINDS).filter((kind) => !fixes.includes(`\`${kind}\``)),
    [],
  );
});

test("every link leads to a file and a heading that exist, and the README lists every page", () => {
  const slug = (heading) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, "")
      .trim()
      .replaceAll(" ", "-");
  for (const path of [
    readme,
    join(repositoryRoot, "CONTRIBUTING.md"),
    ...pages().map((page) => page.path),
  ]) {
    for (const [link, file, anchor] of read(path).matchAll(
      /\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g,
    )) {
      const target = file ? join(dirname(path), file) : path;
      assert.ok(existsSync(target), `${path}: ${link}`);
      if (anchor) {
        assert.ok(
          read(target)
            .match(/^#+ .*/gm)
            .map(slug)
            .includes(anchor),
          `${path}: ${link}`,
        );
      }
    }
  }
  for (const { path } of pages()) {
    assert.ok(read(readme).includes(`(docs/${path.split(/[\\/]/).at(-1)})`), path);
  }
});
