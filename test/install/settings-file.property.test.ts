import assert from "node:assert/strict";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import * as fc from "fast-check";
import { valueOf, withValue } from "../../src/cli/setup/json-edit.ts";
import { withRule } from "../../src/cli/setup/permissions.ts";
import { openSettings } from "../../src/cli/setup/settings-file.ts";
import { createSandbox } from "../support/sandbox.ts";

const RUNS = {
  numRuns: Number(process.env.FUZZ_RUNS ?? 300),
  seed: Number(process.env.FUZZ_SEED ?? 1),
};
const { object } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, null, "a,b", "// é\n"),
    tie("list"),
    tie("object"),
  ),
  list: fc.array(tie("value"), { maxLength: 3 }),
  object: fc.dictionary(fc.constantFrom("a", "b", "c"), tie("value"), { noNullPrototype: true }),
}));
const layout = fc
  .tuple(fc.constantFrom("", "  ", "\t"), fc.constantFrom("\n", "\r\n", " // one, two\n"))
  .map(
    ([step, lineEnd]) =>
      (value) =>
        JSON.stringify(value, null, step).replaceAll("\n", lineEnd),
  );

test("an edited text holds exactly the wanted value", async () => {
  const holds = (before, after, print) =>
    assert.deepEqual(valueOf(withValue(print(before), after)), after);
  await fc.assert(fc.property(object, object, layout, holds), RUNS);
});

test("allowing and removing gives back the same text", async () => {
  const permissions = fc.constantFrom(
    {},
    { permissions: { deny: ["A"] } },
    { permissions: { allow: ["A", "B"] } },
  );
  const returns = (others, held, print) => {
    const text = print({ first: 1, ...held, ...others });
    const allowed = withValue(text, withRule(valueOf(text), "server"));
    assert.equal(valueOf(allowed).permissions.allow.at(-1), "mcp__clonst");
    assert.equal(withValue(allowed, withRule(valueOf(allowed), null)), text);
  };
  await fc.assert(fc.property(object, permissions, layout, returns), RUNS);
});

function allow(path) {
  const settings = openSettings(path);
  settings.save(withRule(settings.value, "server"));
}

test("settings keep their encoding, comments and trailing commas", (t) => {
  const path = join(createSandbox(t).home, "settings.json");
  const text = '// Zoë\n{ "permissions": { "allow": [\n  "Read", /* mine */\n], }, }\n';
  const wide = (each) => Buffer.from(`\ufeff${each}`, "utf16le");
  for (const encode of [
    Buffer.from,
    wide,
    (each) => wide(each).swap16(),
    (each) => Buffer.from(each, "latin1"),
  ]) {
    writeFileSync(path, encode(text));
    allow(path);
    assert.deepEqual(
      readFileSync(path),
      encode(text.replace('"Read"', '"Read",\n  "mcp__clonst"')),
    );
  }
});

test(
  "linked settings stay linked, and keep their mode",
  { skip: process.platform === "win32" },
  (t) => {
    const { home } = createSandbox(t);
    const [link, real] = [join(home, "settings.json"), join(home, "dotfile.json")];
    writeFileSync(real, "");
    chmodSync(real, 0o640);
    symlinkSync(real, link);
    allow(link);
    assert.deepEqual(JSON.parse(readFileSync(real, "utf8")), {
      permissions: { allow: ["mcp__clonst"] },
    });
    assert.deepEqual(
      [lstatSync(link).isSymbolicLink(), statSync(real).mode & 0o777],
      [true, 0o640],
    );
  },
);
