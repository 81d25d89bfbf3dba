// The journals in format-1-journals/ were written under the rules of the first release, and
// ledgers.json holds what that release made of each. Neither is ever edited.

import assert from "node:assert/strict";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";
import { hashInputs } from "../../src/ledger/inputs.ts";
import { reviewRig } from "../ledger/rig.ts";
import { demand, objection } from "../support/answers.ts";
import { createSandbox, repositoryRoot } from "../support/sandbox.ts";
import { ledgerView } from "./ledger-view.ts";

const stored = (name) =>
  readFileSync(new URL(`format-1-journals/${name}`, import.meta.url), "utf8");
const LEDGERS = Object.entries(JSON.parse(stored("ledgers.json")));

async function ledgerCodeIn(root) {
  const load = (path) => import(pathToFileURL(join(root, "src", "ledger", path)).href);
  const { applyEvent, openedReview } = await load("fold.ts");
  const { readLine } = await load("journal-lines.ts");
  const { decideRound } = await load("rules/decide-round.ts");

  /** With `decideAgain`, the recorded outcomes are replaced by what this code's rules decide. */
  return function fold(journal, { decideAgain = false } = {}) {
    const lines = journal.trim().split("\n");
    const [opened, ...events] = lines.map((line) => readLine(line).event);
    const review = openedReview(opened);
    for (const event of events) {
      const decides = decideAgain && event.type === "round_finished";
      applyEvent(
        review,
        decides ? { ...event, outcome: decideRound(review, review.running) } : event,
      );
    }
    return ledgerView(review);
  };
}

/** A copy of the source in which no required change counts as a repeat. */
function withoutRepeatRule(t) {
  const { project } = createSandbox(t);
  cpSync(join(repositoryRoot, "src"), join(project, "src"), { recursive: true });
  cpSync(join(repositoryRoot, "package.json"), join(project, "package.json"));
  symlinkSync(join(repositoryRoot, "node_modules"), join(project, "node_modules"), "junction");
  const rule = join(project, "src", "ledger", "rules", "repeats.ts");
  writeFileSync(rule, "export const repeatedFinding = () => undefined;\n");
  return ledgerCodeIn(project);
}

test("journals of format 1 give the ledgers that the first release gave, whatever today's rules", async (t) => {
  for (const fold of [await ledgerCodeIn(repositoryRoot), await withoutRepeatRule(t)]) {
    for (const [name, ledger] of LEDGERS) {
      assert.deepEqual(fold(stored(`${name}.jsonl`)), ledger, name);
    }
  }
});

test("a stored review keeps its ids and its waivers when the rule for repeats changes", async (t) => {
  const { call, journalText } = reviewRig(t);
  await call({ content: "v1" }, [objection(["Race"])]);
  await call({ content: "v2" }, [objection([demand("Race", { repeats: "F1" }), "Leak"])]);
  await call({ decisions: [{ id: "F2", ruling: "waive" }] }, [objection([], { F1: "upheld" })]);

  const fold = await withoutRepeatRule(t);
  const findings = (options?) =>
    fold(journalText(), options).findings.map(
      ({ id, title, status }) => `${id} ${title} ${status}`,
    );
  assert.deepEqual(findings(), ["F1 Race open", "F2 Leak waived"]);
  // Had the outcome not been recorded, the waiver would have moved to the other defect.
  assert.deepEqual(findings({ decideAgain: true }), [
    "F1 Race open",
    "F2 Race waived",
    "F3 Leak open",
  ]);
});

test("an input that a later release adds leaves the hash of an earlier round as it was", () => {
  const hashThen = hashInputs(null, [["subject"]]);
  const oldReview = { rounds: [{ attempt: { inputs: hashThen } }] };
  assert.equal(hashInputs(oldReview, [["subject"], ["added"]]), hashThen);
  assert.notEqual(hashInputs(oldReview, [["edited"], ["added"]]), hashThen);

  const newReview = {
    rounds: [{ attempt: { inputs: hashInputs(null, [["subject"], ["added"]]) } }],
  };
  assert.notEqual(
    hashInputs(newReview, [["subject"], ["other"]]),
    hashInputs(newReview, [["subject"], ["added"]]),
  );
});
