// Whatever `check` calls covered, the reviewer could tell from the version before it.

import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import * as fc from "fast-check";
import iconv from "iconv-lite";
import { renderDifference } from "../../src/subject/render/snapshot-text.ts";
import { setUp } from "../approvals/rig.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { githubToken } from "./support.ts";

const LONG_DATA = "1,".repeat(9000);

/** The choices for each trait of a file. Those of one trait are easily taken for each other. */
const TRAITS = {
  encoding: ["utf8", "marked", "utf16le", "utf16be", "shift_jis", "gbk", "windows-1252"],
  lineEnd: ["\n", "\r"],
  mode: [0o644, 0o755],
  name: ["a.js", "a.py", "Acme.Env/a.cs", "a.lock"],
  words: ["plain", "£", "¥", "é ü ß", "表", "金額を表示する"],
  zeros: ["", "\0", "␀", "\0".repeat(300), "\ufffd", "⟦0xA3⟧"],
  rawBytes: ["", "a3", "a5", "81e0", "8790", "00d8", "01d8"],
  data: ["1", `${LONG_DATA}1`, `${LONG_DATA}2`],
  secret: [
    "client.getOAuthAccessToken = getOAuth1AccessToken",
    "client.getOAuthAccessToken = getOAuth2AccessToken",
    `use("${githubToken("a")}")`,
    `use("${githubToken("b")}")`,
    'password = "Xk3!p9Qz7w"',
    'password = "Xk3!p9Qz7x"',
  ],
};

const choices = Object.entries(TRAITS).map(([trait, values]) => [
  trait,
  fc.constantFrom(...values),
]);
const version = fc.record(Object.fromEntries(choices));
const edit = fc.oneof(...choices.map(([trait, value]) => fc.record({ [trait]: value })));
/** A file in the base, in round 1 and in round 2. */
const history = fc
  .tuple(version, edit, edit)
  .map(([base, first, second]) => [base, { ...base, ...first }, { ...base, ...first, ...second }]);

function bytesOf({ encoding, lineEnd, words, zeros, rawBytes, data, secret }, folder) {
  const lines = [
    `// ${folder}`,
    secret,
    `say("${words}", "${zeros}");`,
    `table = [${data}];`,
    "// ",
  ];
  const addBOM = encoding === "marked" || encoding.startsWith("utf16");
  const text = iconv.encode(lines.join(lineEnd), encoding === "marked" ? "utf8" : encoding, {
    addBOM,
  });
  return Buffer.concat([text, Buffer.from(rawBytes, "hex")]);
}

const isSame = (one, other) =>
  one.name === other.name && one.mode === other.mode && bytesOf(one).equals(bytesOf(other));

/** All that `sent` says about the files in one folder. */
const about = (folder, sent) =>
  sent
    .split(/^==== /m)
    .filter((part) => part.startsWith(`${folder}/`))
    .join("");

const SHOWS_A_CHANGE = /^[-+]|whole text|renamed from|mode \d+ to \d+|encoding changed from/m;

test("a covered change always alters what is sent, or is named for what it is", async (t) => {
  const box = setUp(t);
  let coveredChanges = 0;

  function save(histories, step) {
    for (const [at, versions] of histories.entries()) {
      const path = `f${at}/${versions[step].name}`;
      fs.rmSync(box.at(`f${at}`), { recursive: true, force: true });
      box.write({ [path]: bytesOf(versions[step], `f${at}`) });
      fs.chmodSync(box.at(path), versions[step].mode);
    }
    box.write({ "b.js": `step ${step}\n` });
  }

  const manyFiles = fc.array(history, { minLength: 12, maxLength: 12 });
  const property = fc.asyncProperty(manyFiles, async (histories) => {
    save(histories, 0);
    box.commit();
    const approve = box.open();
    let earlier = null;
    for (const step of [1, 2]) {
      save(histories, step);
      await approve();
      const { covered } = await box.check();
      const taken = await box.take(undefined, { previous: earlier?.snapshot ?? null });
      const sent = earlier
        ? renderDifference(earlier.snapshot, taken.snapshot, box.blobs)
        : taken.text;

      for (const [at, versions] of histories.entries()) {
        const folder = `f${at}`;
        if (!covered.includes(`${folder}/${versions[step].name}`)) continue;
        if (isSame(versions[step], versions[step - 1])) continue;
        coveredChanges++;
        assert.match(about(folder, sent), SHOWS_A_CHANGE);
        if (earlier) assert.notEqual(about(folder, taken.text), about(folder, earlier.text));
      }
      earlier = taken;
    }
  });
  await fc.assert(property, fuzzing(8));
  assert.ok(coveredChanges > 0);
});
