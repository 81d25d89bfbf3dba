import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { divideIntoParts } from "../../src/subject/parts/divide.ts";
import { renderPart, summarizeParts } from "../../src/subject/parts/part-text.ts";
import { sha256 } from "../../src/text/hash.ts";
import { fuzzing } from "../support/fuzzing.ts";

const LIMIT = 1500;
const byText = (one, other) => one.localeCompare(other);
const texts = new Map();
const blobs = {
  put: (text) => (texts.set(sha256(text), text), sha256(text)),
  get: (key) => texts.get(key),
};

function version(lines) {
  if (lines === null) return null;
  const blob = blobs.put(lines.map((line) => `${line}\n`).join(""));
  return { mode: "100644", oid: null, hash: blob, blob };
}

/** `files` maps each path to its lines before and after. Null stands for no file. */
function divided(files, earlier = []) {
  const snapshot = {
    content: null,
    source: null,
    omitted: [],
    context_lines: 3,
    files: Object.entries(files).map(([path, [before, after]]) => {
      return { path, renamed_from: null, before: version(before), after: version(after) };
    }),
  };
  return { ...snapshot, parts: divideIntoParts(snapshot, { earlier, limit: LIMIT, blobs }) };
}

const partsOf = (snapshot, path) =>
  summarizeParts(snapshot, blobs).flatMap(({ id, files }) => (files.includes(path) ? id : []));
const added = (name, count) => [null, Array.from({ length: count }, (_, n) => `${name}-new-${n};`)];

const file = fc.record({
  folder: fc.constantFrom("", "a/", "a/b/", "c/", "test/"),
  kind: fc.constantFrom("added", "deleted", "edited", "edited"),
  length: fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 100, max: 300 })),
  every: fc.constantFrom(1, 5, 20),
});

/** Every changed line is unique, and is marked `old` or `new`. */
function linesOf({ kind, length, every }, name, mark) {
  const side = (word, isChanged) =>
    Array.from({ length }, (_, n) => `${name}-${isChanged(n) ? word : "same"}-${n};`);
  if (kind === "added") return [null, side(mark, () => true)];
  if (kind === "deleted") return [side("old", () => true), null];
  const isEdited = (n) => n % every === 0;
  return [side("old", isEdited), side(mark, isEdited)];
}

const filesFrom = (specs, markOf) =>
  Object.fromEntries(
    specs.map((spec, n) => [`${spec.folder}f${n}.js`, linesOf(spec, `f${n}`, markOf(n))]),
  );

function assertEachLineOnce(files, snapshot) {
  const shown = snapshot.parts.flatMap(({ id }) => {
    const text = renderPart(snapshot, id, blobs);
    return text.match(/(?<=^[+-]?)f\d+-(?:old|new\w*)-\d+;$/gm) ?? [];
  });
  const changed = Object.values(files)
    .flat(2)
    .filter((line) => line && !line.includes("same"));
  assert.deepEqual(shown.toSorted(byText), changed.toSorted(byText));
}

test("every changed line is in exactly one part, also after edits that make files grow", async () => {
  const specs = fc.array(file, { minLength: 1, maxLength: 6 });
  await fc.assert(
    fc.property(specs, fc.nat(5), fc.array(file, { maxLength: 2 }), (first, grown, joining) => {
      const files = filesFrom(first.slice(0, 4), () => "new");
      const snapshot = divided(files);
      assertEachLineOnce(files, snapshot);

      const later = [...first.slice(0, 4), ...joining.map((each) => ({ ...each, length: 20 }))];
      const edited = filesFrom(later, (n) => (n === grown ? "newAndLonger" : "new"));
      assertEachLineOnce(edited, divided(edited, snapshot.parts));
    }),
    fuzzing(150),
  );
});

test("a folder stays together, and so does a source file with its test", () => {
  const snapshot = divided({
    "api/a.js": added("a", 40),
    "api/b.js": added("b", 40),
    "src/pay.js": added("c", 50),
    "src/ship.js": added("d", 50),
    "test/pay.test.js": added("e", 50),
    "test/ship.test.js": added("f", 50),
  });
  assert.deepEqual(
    snapshot.parts.map(({ files }) => files),
    [
      ["api/a.js", "api/b.js"],
      ["src/pay.js", "test/pay.test.js"],
      ["src/ship.js", "test/ship.test.js"],
    ],
  );
});

test("a file stays in its part when others come and go", () => {
  const files = { "a.js": added("a", 100), "b.js": added("b", 100), "c.js": added("c", 100) };
  const first = divided(files);
  const { "a.js": _gone, ...rest } = files;
  const second = divided({ "0.js": added("z", 100), ...rest }, first.parts);
  assert.deepEqual(
    ["b.js", "c.js", "0.js"].map((path) => partsOf(second, path)),
    [[2], [3], [4]],
  );
});

test("a large file is cut between hunks, and an edit near its top changes one part alone", () => {
  const [before, after] = linesOf({ kind: "edited", length: 600, every: 20 }, "f0", "new");
  const first = divided({ "big.js": [before, after] });
  const pieces = first.parts.flatMap((part) => part.pieces);
  assert.ok(pieces.length > 2 && pieces.every(({ blob }) => blobs.get(blob).startsWith("@@ ")));

  const second = divided({ "big.js": [before, ["added();", ...after]] }, first.parts);
  const hashes = (snapshot) => summarizeParts(snapshot, blobs).map(({ hash }) => hash);
  const changed = hashes(second).filter((hash) => !hashes(first).includes(hash));
  assert.equal(changed.length, 1);
});
