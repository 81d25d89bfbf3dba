import assert from "node:assert/strict";
import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { openBlobs } from "../../src/store/blobs.ts";
import { homeAt, rawFolder } from "../../src/store/home.ts";
import { answerLookUps } from "../../src/subject/look-ups/answer-look-ups.ts";
import { renderDifference } from "../../src/subject/render/snapshot-text.ts";
import { config, createReview, githubToken } from "./support.ts";

const use = (letter) => `use("${githubToken(letter)}");\n`;
const markersIn = (text) => text.match(/\[REDACTED[^\]]*\]/g);
const reopened = (box, id = "review") => openBlobs(homeAt(box.clonstHome), id);

test("a credential keeps one marker across files, sides, look-ups and rounds", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": use("a"), "lib.js": use("a") });
  box.write({ "a.js": use("b"), "b.js": use("a") });
  const [removed, added, copied] = markersIn((await box.take()).text);
  assert.notEqual(removed, added);
  assert.equal(copied, removed);
  assert.ok(!existsSync(box.clonstHome), "a dry run, which never saves, writes nothing");

  box.blobs.save();
  box.write({ "c.js": `// New\n${use("b")}` });
  const blobs = reopened(box);
  const { text, snapshot } = await box.take(undefined, { blobs });
  assert.deepEqual(markersIn(text), [removed, added, removed, added]);
  const request = { search: null, file: "lib.js", from: null, to: null };
  const scope = { snapshot, blobs, projectPath: box.project, config };
  assert.deepEqual(markersIn((await answerLookUps([request], scope)).text), [removed]);
});

test("a marker depends on the review's own key, which is never empty", async (t) => {
  const box = createReview(t);
  box.commit();
  box.write({ "a.js": use("a") });
  const markerWith = async (blobs) =>
    markersIn((await box.take(undefined, { blobs, previous: null })).text)[0];
  assert.notEqual(await markerWith(box.blobs), await markerWith(reopened(box, "other")));

  box.blobs.save();
  const keyFile = join(rawFolder(homeAt(box.clonstHome), "review"), "blobs", "marker-key");
  writeFileSync(keyFile, "");
  assert.notEqual(await markerWith(reopened(box)), await markerWith(reopened(box)));
  reopened(box).save();
  assert.equal(readFileSync(keyFile, "utf8").length, 64);
});

test("a change in one line of a private key shows", async (t) => {
  const box = createReview(t);
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const lines = String(privateKey.export({ type: "pkcs8", format: "pem" })).split("\n");
  box.commit({ "key.js": `use(\`${lines.join("\n")}\`);\n` });
  box.write({ "key.js": `use(\`${lines.with(5, lines[6]).join("\n")}\`);\n` });
  const changed = (await box.take()).text.match(/^[+-]\[REDACTED-\w+\]$/gm);
  assert.equal(changed.length, 2);
});

test("a text that an earlier release stored with the plain marker hides no change", async (t) => {
  const box = createReview(t);
  box.commit({ "a.js": "client.token = getOAuth2AccessToken\n" });
  box.write({ "a.js": "client.token = getOAuth1AccessToken\n" });
  const { snapshot, summary } = await box.take();
  const old = structuredClone(snapshot);
  const blob = box.blobs.put("client.token = [REDACTED]\n");
  old.files[0].before.blob = blob;
  old.files[0].after.blob = blob;

  const next = await box.take(undefined, { previous: old });
  assert.equal(next.summary.subject_hash, summary.subject_hash);
  assert.match(
    renderDifference(old, next.snapshot, box.blobs),
    /-client.token = getOAuth2AccessToken\n\+client.token = getOAuth1AccessToken/,
  );
});
