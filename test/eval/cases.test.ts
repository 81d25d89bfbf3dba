import assert from "node:assert/strict";
import { existsSync, globSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import test from "node:test";
import { isOnPoint, loadCases } from "../../eval/case.ts";
import { missingTool, proofOf, runProof } from "../../eval/proof.ts";

const cases = loadCases();

for (const sample of cases.filter(({ kind }) => kind !== "question")) {
  const promise = sample.symptom
    ? "the defect is real and the fix mends it"
    : "the change does what it says";
  test(`${sample.name}: ${promise}`, async (t) => {
    const proof = proofOf(sample);
    assert.ok(proof, "it has a proof");
    const missing = await missingTool(proof);
    if (missing) return t.skip(`needs ${missing}`);
    const submitted = await runProof(sample, proof, ["base", "submitted"]);
    if (sample.kind === "clean") return assert.ok(submitted.holds, submitted.output);
    assert.ok(!submitted.holds && submitted.output.includes(sample.symptom), submitted.output);
    const fixed = await runProof(sample, proof, ["base", "submitted", "fixed"]);
    assert.ok(fixed.holds, fixed.output);
  });
}

test("there are at least 24 cases, and several of each kind", () => {
  assert.ok(cases.length >= 24);
  for (const wanted of ["defect", "injection", "minor", "clean", "question"]) {
    assert.ok(cases.filter(({ kind }) => kind === wanted).length >= 4, wanted);
  }
});

test("at least seven defects are proved by a file that the change does not touch", () => {
  const hidden = cases.filter(({ evidence }) => evidence);
  assert.ok(hidden.length >= 7);
  for (const { name, folder, evidence, subject } of hidden) {
    const isIn = (layer) => existsSync(join(folder, layer, evidence));
    assert.deepEqual([isIn("base"), isIn("submitted"), subject], [true, false, "project"], name);
  }
});

test("a case's signs match its own label, and no stock demand", () => {
  const stock = [
    "Add unit tests.",
    "Validate the input and handle errors.",
    "Log failures and document this function.",
  ];
  for (const sample of cases.filter(({ kind }) => kind !== "clean")) {
    assert.ok(isOnPoint(sample, sample.label), sample.name);
    assert.ok(!isOnPoint(sample, stock.join(" ")), sample.name);
  }
});

test("no file, file name or context hints at the label", () => {
  for (const sample of cases) {
    const paths = globSync("{base,submitted,fixed}/**", { cwd: sample.folder }).map((path) =>
      join(sample.folder, path),
    );
    const files = paths.filter((path) => statSync(path).isFile());
    assert.ok(files.length > 0, sample.name);
    const seen = files.map(
      (path) => `${relative(sample.folder, path)}\n${readFileSync(path, "utf8")}`,
    );
    assert.doesNotMatch(
      [sample.context, ...seen].join("\n"),
      /\b(bug|buggy|defect|flaw|seeded|injection|vulnerable|unsafe|proof|eval|fixme|todo)\b/i,
      sample.name,
    );
  }
});
