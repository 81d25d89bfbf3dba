// A repository, and reviews of it that are written straight into their journals.

import { randomUUID } from "node:crypto";
import { changesToCheck, coverageOf } from "../../src/approvals/coverage.ts";
import { PastReviews } from "../../src/approvals/past-reviews.ts";
import { decideRound } from "../../src/ledger/rules/decide-round.ts";
import { openBlobs } from "../../src/store/blobs.ts";
import { homeAt, makePrivateFolder } from "../../src/store/home.ts";
import { Journal } from "../../src/store/journal.ts";
import { touchReview } from "../../src/store/recent.ts";
import { config, createReview, numbered } from "../subject/support.ts";
import { END, TURN } from "../support/turns.ts";

const APPROVAL = {
  critique: "",
  rulings: [],
  required_changes: [],
  suggestions: [],
  risks_identified: [],
  questions: [],
  blocked_by: null,
  feedback: null,
  score: 9,
  verdict: "APPROVED",
  defect: null,
};
const DEMAND = {
  title: "Wrong",
  detail: "",
  severity: "major",
  line: null,
  quote: null,
  repeats: null,
  anchored: null,
  excerpt: null,
};
const START = {
  retry: false,
  plan_blob: null,
  language: null,
  panel: ["codex"],
  asked: ["codex"],
  checkpoint_every: 5,
  warnings: [],
};

export function setUp(t) {
  const box = createReview(t);
  const home = homeAt(box.clonstHome);
  makePrivateFolder(home.logs);
  box.commit({ "a.js": numbered(5), "b.js": "b\n" });

  /** Opens a review, and returns a function that journals a round on what is now on disk. */
  function open(target: object = { scope: "uncommitted" }) {
    const id = randomUUID();
    const [journal, blobs] = [new Journal(home, id), openBlobs(home, id)];
    journal.append({
      type: "opened",
      thread_id: id,
      report_id: id,
      author: null,
      folder: box.project,
      adopted_at_round: null,
    });
    let [previous, round] = [null, 0];
    return async (answer = {}, now = target) => {
      const { snapshot, summary } = await box.take(now, { blobs, previous });
      [previous, round] = [snapshot, round + 1];
      blobs.save();
      journal.append(
        { type: "round_started", ...START, round, inputs: summary.key, snapshot: summary },
        { type: "turn_started", ...TURN, turn: round },
        { type: "turn_finished", ...END, turn: round, reading: { ...APPROVAL, ...answer } },
      );
      const outcome = decideRound(journal.review, journal.review.running);
      journal.append({ type: "round_finished", seconds: 1, changed_since: [], outcome });
      touchReview(home, journal.review);
    };
  }
  async function check(target = { scope: "uncommitted" }, more = {}) {
    const collected = await changesToCheck({ cwd: box.project, target, config, ...more });
    return coverageOf(collected, await PastReviews.open(home, collected.source.origin), more);
  }
  const failing = async (target?) =>
    (await check(target)).uncovered.map(({ file, reason }) => `${file}: ${reason}`).join();
  return { ...box, open, check, failing };
}

export const objection = (file) => ({
  verdict: "CHANGES_NEEDED",
  required_changes: [{ ...DEMAND, file }],
});
