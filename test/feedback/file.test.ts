import assert from "node:assert/strict";
import * as fs from "node:fs";
import test from "node:test";
import { editRemarkFile, save } from "../../src/feedback/file.ts";
import { describeTopic, listTopics } from "../../src/feedback/topics.ts";
import { acquireLock } from "../../src/store/lock.ts";
import { line, remarkHome } from "./remarks.ts";

test("a topic with one old remark leaves the disk, and one with more stays", async (t) => {
  const kept = line("twice", 400) + line("twice", 300) + line("recent", 89);
  const described = line("once", 0, { type: "description", description: "x", remark: undefined });
  const { counts, bytes } = remarkHome(t, line("once", 91) + kept + described);
  assert.deepEqual(await counts(), { twice: 2, recent: 1 });
  assert.equal(bytes().toString(), kept);
});

test("a remark on an expired topic starts it anew", async (t) => {
  const { say, counts } = remarkHome(t, line("once", 91));
  assert.equal((await say("once")).count, 1);
  assert.deepEqual(await counts(), { once: 1 });
});

test("expiry keeps, byte for byte, every line that it cannot read or that somebody edited", async (t) => {
  const odd = Buffer.concat([
    Buffer.from(
      `my own note\n[1]\nnull\n${line("newer", 400, { v: 2 })}${line("typed", 400, { remark: 7 })}`,
    ),
    Buffer.from([0xc3, 0x00, 0xff, 0x0a]),
    Buffer.from(
      line("noted", 400, { note: "keep" }) + line("dated", 0, { at: "1/2/2020" }) + line("é"),
    ),
  ]);
  const { home, bytes, counts } = remarkHome(
    t,
    Buffer.concat([odd, Buffer.from(line("once", 91))]),
  );
  assert.deepEqual(await counts(), { noted: 1, dated: 1, é: 1 });
  assert.deepEqual(bytes(), odd);
  assert.match(
    (await listTopics(home)).warnings[0],
    /line 1, 2, 3, 4, 5 and 1 more cannot be read/,
  );
});

test("a line torn at any byte loses nothing before or after it, and the next remark marks it", async (t) => {
  const { home, say, counts, bytes } = remarkHome(t, "");
  const whole = Buffer.from(line("審查"));
  for (let length = 1; length < whole.length - 1; length++) {
    const torn = whole.subarray(0, length);
    fs.writeFileSync(
      home.feedback,
      Buffer.concat([Buffer.from(line("once", 91) + line("déjà")), torn]),
    );
    await say("after");
    assert.deepEqual(await counts(), { déjà: 1, after: 1 });
    assert.ok(bytes().includes(Buffer.concat([torn, Buffer.from('\n{"v":1,"type":"torn"}\n')])));
    assert.equal((await listTopics(home)).warnings, undefined);
  }
});

const SAVED_AS = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  CRLF: (text) => text.replaceAll("\n", "\r\n"),
  CR: (text) => text.replaceAll("\n", "\r"),
  "blank lines": (text) => text.replaceAll("\n", " \n\n"),
  "no last line end": (text) => text.trimEnd(),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
  "UTF-16LE": (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
  "UTF-16BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};
for (const [form, saveAs] of Object.entries(SAVED_AS)) {
  test(`a file saved with ${form} is read, expired and added to like a clean one`, async (t) => {
    for (const expired of ["", line("once", 91)]) {
      const { home, say, counts, bytes } = remarkHome(
        t,
        saveAs(line("sévère") + expired + line("slow")),
      );
      assert.equal((await say("sévère")).count, 2);
      assert.deepEqual(await counts(), { sévère: 2, slow: 1 });
      assert.equal((await listTopics(home)).warnings, undefined);
      assert.doesNotMatch(bytes().toString(), /once|torn/);
    }
  });
}

test("only its owner can read the file", { skip: process.platform === "win32" }, async (t) => {
  const { home, say, counts } = remarkHome(t);
  const modeOf = (path) => fs.statSync(path).mode & 0o777;
  await say("new");
  assert.deepEqual([modeOf(home.root), modeOf(home.feedback)], [0o700, 0o600]);
  fs.chmodSync(home.feedback, 0o644);
  await describeTopic(home, "new", "Saved by an editor");
  assert.equal(modeOf(home.feedback), 0o600);
  fs.appendFileSync(home.feedback, line("once", 91));
  await counts();
  assert.equal(modeOf(home.feedback), 0o600);
});

test("expiry does not bring back a file that is deleted while it runs", async (t) => {
  const { home } = remarkHome(t, line("once", 91) + line("recent"));
  await editRemarkFile(home, (file) => {
    fs.rmSync(home.feedback);
    save(file, new Set([0]));
  });
  assert.deepEqual(
    fs.readdirSync(home.root).filter((name) => name.includes(".jsonl")),
    [],
  );
});

test("the draft of a killed expiry is removed by the next remark", async (t) => {
  const { home, say } = remarkHome(t, "");
  fs.writeFileSync(`${home.feedback}.tmp`, line("old"));
  await say("new");
  assert.equal(fs.existsSync(`${home.feedback}.tmp`), false);
});

test("listing does not wait for a writer", async (t) => {
  const { home, counts, bytes } = remarkHome(t, line("once", 91) + line("recent"));
  const lock = await acquireLock(home.root, "feedback", { waitMs: 0 });
  assert.deepEqual(await counts(), { recent: 1 });
  assert.match(bytes().toString(), /once/);
  lock.release();
});
