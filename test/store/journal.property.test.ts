import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test, { after } from "node:test";
import * as fc from "fast-check";
import { ClonstError } from "../../src/api/error.ts";
import { renderMarkdown } from "../../src/report/markdown.ts";
import { homeAt } from "../../src/store/home.ts";
import { Journal } from "../../src/store/journal.ts";
import { reviewRigs } from "../ledger/rig.ts";
import { scenario } from "../ledger/scenarios.ts";
import { fuzzing } from "../support/fuzzing.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";

const THREAD = "00000000-0000-4000-8000-000000000001";

async function writeJournals(t) {
  const newRig = reviewRigs(t);
  const texts = [];
  for (const steps of await fc.sample(scenario, { seed: 3, numRuns: 15 })) {
    const { call, review, journalText } = newRig();
    for (const { request, turns } of steps) await call(request, turns);
    texts.push(journalText().replaceAll(review().threadId, THREAD));
  }
  return texts;
}

const texts = await writeJournals({ after });
const journals = fc.constantFrom(...texts);

function opener(t) {
  const { clonstHome } = createSandbox(t);
  return (text?) => {
    if (text !== undefined) writeFiles(clonstHome, { [`logs/${THREAD}.jsonl`]: text });
    return new Journal(homeAt(clonstHome), THREAD);
  };
}

const reportOf = (review) => renderMarkdown(review, { journal: "j", raw: "r" });

test("a journal cut at any byte opens, and an append loses nothing before or after the cut", async (t) => {
  const open = opener(t);
  await fc.assert(
    fc.property(journals, fc.nat(), fc.nat(8), (text, at, secondTear) => {
      const cut = text.slice(0, at % (text.length + 1));
      const journal = open(
        cut.endsWith("\n") || cut.endsWith("}") || !cut ? cut : cut + " #torn".slice(0, secondTear),
      );
      if (!journal.found) return;
      const before = structuredClone(journal.review);
      journal.append({ type: "sealed", summary: "After the cut." });
      const { review } = open();
      assert.deepEqual(
        { ...review, updatedAt: "" },
        { ...before, updatedAt: "", summary: "After the cut.", summaryRound: before.rounds.length },
      );
      assert.match(reportOf(review), /After the cut\./);
    }),
    fuzzing(150),
  );
});

test("a damaged journal is read or refused, never crashes, and is left as it is", async (t) => {
  const open = opener(t);
  await fc.assert(
    fc.property(
      journals,
      fc.nat(),
      fc.nat(400),
      fc.constantFrom("", "\n", "\0", "}", '"', "7"),
      (text, at, length, put) => {
        const damaged =
          text.slice(0, at % text.length) + put + text.slice((at % text.length) + length);
        try {
          const journal = open(damaged);
          if (journal.found) reportOf(journal.found);
          assert.equal(readFileSync(journal.path, "utf8"), damaged);
        } catch (error) {
          if (!(error instanceof ClonstError) || error.kind !== "invalid_input") throw error;
        }
      },
    ),
    fuzzing(300),
  );
});

test("a journal that an editor saved again, with a byte-order mark and CRLF, reads the same", async (t) => {
  const open = opener(t);
  const [text] = texts;
  assert.deepEqual(
    open(`\uFEFF${text.trimEnd().replaceAll("\n", "\r\n")}`).review,
    open(text).review,
  );
});
