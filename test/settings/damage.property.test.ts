import assert from "node:assert/strict";
import test from "node:test";
import { isDeepStrictEqual } from "node:util";
import * as fc from "fast-check";
import { parse } from "jsonc-parser";
import { pathMatcher } from "../../src/settings/deny-read.ts";
import { readLayer } from "../../src/settings/layer.ts";
import { refusalOf, resolveConfig } from "../../src/settings/resolve.ts";
import { fuzzing } from "../support/fuzzing.ts";

const SETTINGS = {
  command_reviewers: { local: ["llm", "-q"] },
  reviewers: ["local"],
  deny_read: ["a.db", "private/plan.txt"],
};

const FILES = [
  JSON.stringify(SETTINGS),
  JSON.stringify(SETTINGS, null, 2),
  `{
  /* Runs here. */
  "command_reviewers": { "local": ["llm", "-q"] },
  // Nothing leaves this machine.
  "reviewers": ["local"],
  /* Never sent. */
  "deny_read": [
    "a.db", // Customers.
    "private/plan.txt"
  ],
  /* The end. */
}`,
];

/** Valid JSON that has every key and every entry in its place, and says something else in one. */
function hasOtherValues(text) {
  const errors = [];
  const value = parse(text, errors, { allowTrailingComma: true });
  if (errors.length > 0) return false;
  const lists = ["reviewers", "deny_read"];
  const isWhole = lists.every((key) => value?.[key]?.length === SETTINGS[key].length);
  return isWhole && lists.some((key) => !isDeepStrictEqual(value[key], SETTINGS[key]));
}

function assertNothingLeaks(text) {
  const resolved = resolveConfig([readLayer(Buffer.from(text), "config.json")]);
  const refusal = refusalOf(resolved);
  if (refusal) return assert.equal(refusal.kind, "invalid_input");
  const { reviewers, fallback_reviewers, deny_read } = resolved.config;
  assert.deepEqual([...reviewers, ...fallback_reviewers], ["local"], text);
  if (hasOtherValues(text)) return;
  assert.ok(SETTINGS.deny_read.every(pathMatcher(deny_read)), text);
}

const damaged = (text, at, removed, added) => text.slice(0, at) + added + text.slice(at + removed);

test("whole, each file lets a review start", () => {
  for (const text of FILES) {
    assert.deepEqual(resolveConfig([readLayer(Buffer.from(text), "config.json")]).warnings, []);
  }
});

test("no lost character, and no lost end of the file, sends anything by mistake", () => {
  for (const text of FILES) {
    for (let at = 1; at < text.length; at++) {
      assertNothingLeaks(damaged(text, at, 1, ""));
      assertNothingLeaks(text.slice(0, at));
    }
  }
});

test("no added or changed character sends anything by mistake", () => {
  const character = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.constantFrom(...`{}[]:,"'/*\\#! \t\r\n\0_-xR1“\u00a0\ufeff`.split("")),
    },
    { weight: 1, arbitrary: fc.string({ unit: "binary", minLength: 1, maxLength: 1 }) },
  );
  const slip = fc.constantFrom(...FILES).chain((text) =>
    fc.record({
      text: fc.constant(text),
      at: fc.noBias(fc.nat(text.length)),
      removed: fc.nat(1),
      added: character,
    }),
  );
  fc.assert(
    fc.property(slip, ({ text, at, removed, added }) =>
      assertNothingLeaks(damaged(text, at, removed, added)),
    ),
    fuzzing(3000),
  );
});
