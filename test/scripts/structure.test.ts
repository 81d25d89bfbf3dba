import assert from "node:assert/strict";
import { cpSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { createSandbox, repositoryRoot } from "../support/sandbox.ts";

const SOURCE = join(repositoryRoot, "src");
const UNLISTED = "newcomer";
const NODE_MODULES = ["node:fs", "node:child_process"];

const layers = readdirSync(SOURCE, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map((entry) => entry.name);

/** Lints a tree in which every folder imports everything, and gives what each got away with. */
async function importRights(folders) {
  const { project, write } = createSandbox(test);
  for (const file of ["oxlint.config.js", "scripts/layers.js", "package.json"]) {
    cpSync(join(repositoryRoot, file), join(project, file));
  }
  symlinkSync(join(repositoryRoot, "node_modules"), join(project, "node_modules"), "junction");
  const targets = [...folders, ...NODE_MODULES];
  const specifiers = [...folders.map((folder) => `../${folder}/leaf.ts`), ...NODE_MODULES];
  const imports = specifiers.map((specifier) => `import "${specifier}";\n`).join("");
  for (const folder of folders) write({ [`src/${folder}/probe.ts`]: imports });

  const args = ["--config", "oxlint.config.js", "--format", "json", "src"];
  const { stdout } = await execa("oxlint", args, {
    cwd: project,
    preferLocal: true,
    reject: false,
  });
  const refusals = JSON.parse(stdout)
    .diagnostics.filter(({ code }) => code.includes("no-restricted-imports"))
    .map(
      ({ filename, labels }) => `${filename.split(/[\\/]/)[1]} ${targets[labels[0].span.line - 1]}`,
    );
  const rightsOf = (folder) =>
    targets.filter((target) => target !== folder && !refusals.includes(`${folder} ${target}`));
  return new Map(folders.map((folder) => [folder, rightsOf(folder)]));
}

const rights = await importRights([...layers, UNLISTED]);

test("no source folder holds more than 20 files", () => {
  const entries = readdirSync(SOURCE, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  const folders = Map.groupBy(files, (file) => file.parentPath);
  const crowded = [...folders.keys()].filter((folder) => folders.get(folder).length > 20);
  assert.deepEqual(crowded, []);
});

test("a folder that the layers table does not list may import nothing, and nothing may import it", () => {
  assert.deepEqual(rights.get(UNLISTED), []);
  const importers = layers.filter((layer) => rights.get(layer).includes(UNLISTED));
  assert.deepEqual(importers, []);
  assert.ok(rights.get("store").includes("text") && rights.get("store").includes("node:fs"));
});

test("the layers' rights allow no cycle", () => {
  const cleared = new Set();
  function visit(layer, path) {
    assert.ok(!path.includes(layer), `a cycle: ${[...path, layer].join(" > ")}`);
    if (cleared.has(layer)) return;
    for (const next of rights.get(layer) ?? []) visit(next, [...path, layer]);
    cleared.add(layer);
  }
  for (const layer of layers) visit(layer, []);
});
