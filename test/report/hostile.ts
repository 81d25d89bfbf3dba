// A review with foreign text in every field that can hold some.
import {
  add,
  decide,
  failure,
  objection,
  open,
  play,
  quoting,
  response,
  ruling,
} from "./reviews.ts";

/**
 * `next` gives each field's text, and `unshown` that of the fields that a report leaves out or shortens.
 * A suffix keeps apart those that the fold would merge or drop.
 */
export function reviewOf(next: () => string, unshown = next) {
  const review = open({
    author: next(),
    folder: unshown(),
    report_id: next(),
    thread_id: next(),
    adopted_at_round: 2,
  });
  const [local, absent, standIn] = [`${next()}1`, `${next()}2`, `${next()}3`];
  const words = () => ({
    critique: next(),
    suggestions: [next(), next()],
    risks_identified: [next()],
    feedback: next(),
    blocked_by: next(),
  });
  const ran = () => ({
    model: next(),
    effort: next(),
    commands: [next(), next()],
    warnings: [next()],
  });
  const demands = [
    quoting(
      { title: `${next()}a`, detail: next() },
      `${next()}a`,
      1,
      [next(), `${next()}a`, next()],
      1,
    ),
    {
      title: `${next()}b`,
      detail: next(),
      file: next(),
      line: 3,
      quote: next(),
      anchor: { anchored: false },
    },
    { title: `${next()}c` },
  ];
  const questions = ["d", "e"].map((end) => ({
    question: next() + end,
    why_now: next(),
    options: [{ label: next(), effect: next() }],
  }));
  const kept = { plan: next(), target: { scope: "commit", ref: next() } };
  const origin = { root: next(), repository: unshown(), branch: next(), base: unshown() };
  const scene = () => ({
    settings: { context: next(), project_path: next(), ...kept },
    snapshot: {
      origin,
      omitted: [{ file: next(), reason: next() }],
    },
    warnings: [next()],
    changed: [next()],
  });
  const failed = () => ({
    ...failure("quota_exhausted", next()),
    hint: unshown(),
    retry_at: next(),
  });
  play(
    review,
    [
      { reviewer: local, answer: `${next()}.`, ...ran() },
      {
        reviewer: local,
        purpose: "follow_up",
        answer: objection(demands, { ...words(), questions }),
        ...ran(),
      },
      { reviewer: absent, failure: failed() },
    ],
    scene(),
  );
  decide(review, "Q1", next());
  decide(review, "F3", next(), { ruling: "waive" });
  const rulings = [ruling("F1", "upheld", next()), ruling(`${next()}f`, "resolved", next())];
  play(
    review,
    [
      { reviewer: local, failure: failed() },
      { seat: local, reviewer: standIn, answer: objection([], { ...words(), rulings }), ...ran() },
    ],
    {
      ...scene(),
      notes: {
        changes_made: next(),
        changes_rejected: next(),
        responses: [response("F1", "rejected", next(), next())],
      },
    },
  );
  add(review, { type: "sealed", summary: next() });
  return { review, paths: { journal: next(), raw: next() } };
}

export const HARMFUL_CODE = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/u;
