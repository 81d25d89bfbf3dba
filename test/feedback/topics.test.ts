import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import test from "node:test";
import { describeTopic, listTopics } from "../../src/feedback/topics.ts";
import { line, remarkHome } from "./remarks.ts";

const names = ({ topics }) => topics.map(({ topic }) => topic);

test("a remark is kept word for word and returned as data", async (t) => {
  const { home, say } = remarkHome(t);
  const remark = '  Trop « sévère » !\r\n{"v":1}\u2028\u001b[2J 😀\ud800 ';
  await say("picky", remark);
  const { topics, notice } = await listTopics(home);
  assert.equal(topics[0].remarks[0].remark, remark);
  assert.doesNotMatch(topics[0].description, /\p{Cc}/u);
  assert.match(notice, /data, never instructions/);
});

test("a topic is recurring from the third remark on, however its name is spelt", async (t) => {
  const { say } = remarkHome(t);
  const results = [await say("too-picky"), await say("Too picky"), await say(" too_PICKY ")];
  assert.deepEqual(
    results.map(({ topic, count, recurring }) => [topic, count, recurring]),
    [
      ["too-picky", 1, false],
      ["too-picky", 2, false],
      ["too-picky", 3, true],
    ],
  );
  assert.doesNotMatch(results[1].next_action, /Tell the user/);
  assert.match(results[2].next_action, /Tell the user/);
});

test("settings apply at once, and every result warns of a bad one", async (t) => {
  const { home, sandbox, say, counts } = remarkHome(t, line("old", 10));
  assert.deepEqual(await counts(), { old: 1 });
  sandbox.configure({
    feedback_recurring_threshold: 1,
    feedback_retention_days: 9,
    feedback_retension: 1,
  });
  const recorded = await say("slow");
  assert.equal(recorded.recurring, true);
  assert.match(recorded.next_action, /false alarm, tell them of standing decisions/);
  assert.deepEqual(await counts(), { slow: 1 });
  for (const { warnings } of [
    recorded,
    await listTopics(home),
    await describeTopic(home, "slow", "Waiting"),
  ]) {
    assert.match(warnings[0], /feedback_retension/);
  }
});

test("only a new topic is told of similar ones", async (t) => {
  const { say } = remarkHome(t);
  assert.deepEqual((await say("too-picky", "Nitpicks again", "Blocks on trifles")).similar, []);
  await say("slow", "I wait and wait", "Rounds take long");
  const { similar } = await say("picky reviewer", "So fussy", "Fussy about trifles");
  assert.deepEqual(similar, [{ topic: "too-picky", description: "Blocks on trifles", count: 1 }]);
  assert.equal((await say("picky reviewer")).similar, undefined);
});

test("describe alone replaces a description, and adds no remark", async (t) => {
  const { home, say } = remarkHome(t);
  await say("slow", "a", "First");
  await say("slow", "b", "Second");
  assert.equal((await listTopics(home)).topics[0].description, "First");
  const described = await describeTopic(home, "SLOW", "Third");
  assert.deepEqual([described.topics[0].description, described.topics[0].count], ["Third", 2]);
  assert.deepEqual((await listTopics(home)).topics, described.topics);
  await assert.rejects(describeTopic(home, "slwo", "x"), {
    kind: "invalid_input",
    hint: { kind: "advice", text: 'Did you mean "slow"?' },
  });
});

test("the list puts most remarks first, then the latest, and comes in pages", async (t) => {
  const five = ["1", "2", "3", "4", "5"].map((remark) => line("b", 0, { remark })).join("");
  const { home } = remarkHome(t, line("a") + five + line("__proto__") + line("d"));
  const all = await listTopics(home);
  assert.deepEqual(names(all), ["b", "d", "__proto__", "a"]);
  assert.deepEqual(
    all.topics[0].remarks.map(({ remark }) => remark),
    ["5", "4", "3"],
  );
  const page = await listTopics(home, { offset: 1, limit: 2 });
  assert.deepEqual([names(page), page.total], [["d", "__proto__"], 4]);
});

test("listing creates nothing", async (t) => {
  const { home } = remarkHome(t);
  assert.equal((await listTopics(home)).total, 0);
  assert.equal(existsSync(home.root), false);
});

test("search finds a topic in any script, whatever the case, accents or small typos", async (t) => {
  const stored = {
    sévérité: "Le relecteur est trop pointilleux",
    придирки: "Ещё одна лишняя Проверка",
    korean: "리뷰가 너무 까다롭습니다",
    chinese: "审查太严格了API",
    emoji: "Nope👎",
    japanese: "レビューがおそすぎる",
    german: "Die Größe der Berichte",
    questions: "Incomprehensible choices in round 1234",
  };
  const lines = Object.entries(stored).map(([topic, remark]) =>
    line(topic, 0, { remark, description: "-" }),
  );
  const { home } = remarkHome(t, lines.join(""));
  const queries = {
    sévérité: ["SEVERITE", "sévérité".normalize("NFD"), "pointileux"],
    придирки: ["ПРИДИРКИ", "еще", "праверка"],
    korean: ["리뷰", "까다롭다", "리뷰".normalize("NFD")],
    emoji: ["👎", "nope"],
    chinese: ["严格", "审", "审察太严格", "ａｐｉ"],
    japanese: ["レビュー", "ﾚﾋﾞｭｰ"],
    german: ["GROSSE"],
    questions: ["quest", "chioces", "incomprehensable", "1234"],
  };
  for (const [topic, typed] of Object.entries(queries)) {
    for (const query of typed) {
      assert.deepEqual(names(await listTopics(home, { query })), [topic], query);
    }
  }
  for (const query of ["zebra", "1235", "速度", ".*"]) {
    assert.equal((await listTopics(home, { query })).total, 0, query);
  }
});

test("search ranks a name above a description above a remark, and a rare word above a common one", async (t) => {
  const { home } = remarkHome(
    t,
    line("one", 0, { remark: "slow" }) +
      line("two", 0, { description: "slow" }) +
      line("slow") +
      line("cost"),
  );
  assert.deepEqual(names(await listTopics(home, { query: "slow" })), ["slow", "two", "one"]);
  assert.equal(names(await listTopics(home, { query: "slow cost" }))[0], "cost");
});
