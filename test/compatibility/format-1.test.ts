// The fixture is a home as the first release wrote it, less the turns' raw output. It is never edited.
import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { approval } from "../support/answers.ts";
import { repositoryRoot } from "../support/sandbox.ts";
import { reportOf, reviewRig } from "../support/server.ts";

const FIXTURE = join(repositoryRoot, "test", "fixtures", "format-1");
const [change, plan] = JSON.parse(readFileSync(join(FIXTURE, "results.json"), "utf8"));
const MAY_DIFFER = ["session_log", "report_path", "next_action", "warnings"];

async function oldHome(t, script = []) {
  const rig = await reviewRig(t, script);
  cpSync(join(FIXTURE, "home"), rig.sandbox.clonstHome, { recursive: true });
  return rig;
}

test("reviews of format 1 are listed, and give the results that they gave then", async (t) => {
  const { status } = await oldHome(t);
  assert.equal((await status()).reviews.length, 2);
  for (const then of [change, plan]) {
    const now = await status({ thread_id: then.thread_id });
    for (const key of Object.keys(then).filter((name) => !MAY_DIFFER.includes(name))) {
      assert.deepEqual(now[key], then[key], key);
    }
  }
});

test("their reports are written again with every quoted word", async (t) => {
  const { status } = await oldHome(t);
  for (const { thread_id, report_id } of [change, plan]) {
    const quoted = readFileSync(join(FIXTURE, "home", "reports", `${report_id}.md`), "utf8").match(
      /(?<=^> )[A-Z].+/gm,
    );
    const report = reportOf(await status({ thread_id }));
    assert.deepEqual(
      quoted.filter((line) => !report.includes(line)),
      [],
    );
  }
});

test("an open review of format 1 goes on, with its stored text and the settings of that time", async (t) => {
  const { review, model } = await oldHome(t, [approval({ F1: "withdrawn" })]);
  const result = await review({
    thread_id: plan.thread_id,
    changes_rejected: "The backup was tested.",
  });
  assert.deepEqual([result.round, result.consensus, result.warnings], [3, true, undefined]);
  assert.match(model.requests[0].prompt, /French[^]*Drop the column\.[^]*A nightly backup exists/);
});

test("remarks of format 1 are counted", async (t) => {
  const { topics } = await (await oldHome(t)).call("clonst_topics", { action: "list" });
  assert.deepEqual(
    topics.map(({ topic, count }) => [topic, count]),
    [["too-picky", 2]],
  );
});
