import assert from "node:assert/strict";
import test from "node:test";
import * as fc from "fast-check";
import { findSecrets } from "../../src/reviewers/common/find-secrets.ts";
import { pathMatcher } from "../../src/settings/deny-read.ts";
import { createSandbox } from "../support/sandbox.ts";

const runs = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};

test("the quick walk closes exactly the files that deny_read matches", async (t) => {
  const { project, write } = createSandbox(t);
  const files = ["a/b", "a/É.key", "a/c/a b", "a/c/(b)+", "b/a/B", "b/.a", "c.key", "ab"];
  write(Object.fromEntries(files.map((file) => [file, ""])));
  const piece = fc.constantFrom(
    "a",
    "b",
    "c",
    "é",
    ".key",
    "*",
    "?",
    "/",
    "**/",
    "/**",
    "[ab]",
    "a b",
    "(b)+",
    ".",
  );
  const pattern = fc
    .tuple(fc.constantFrom("", "", "!"), fc.array(piece, { minLength: 1, maxLength: 3 }))
    .map((parts) => parts.flat().join(""));
  await fc.assert(
    fc.asyncProperty(fc.array(pattern, { maxLength: 4 }), async (patterns) => {
      const closed = [...(await findSecrets(project, patterns, [])).inside];
      const isClosed = (file) => closed.some((path) => `${file}/`.startsWith(`${path}/`));
      assert.deepEqual(files.filter(isClosed), files.filter(pathMatcher(patterns)));
    }),
    runs,
  );
});
