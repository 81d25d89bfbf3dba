// Random calls, each with the turns that its reviewers will take.

import * as fc from "fast-check";
import { answer, demand, question } from "../support/answers.ts";

const findingId = fc.constantFrom("F1", "F2", "F3");
const few = (item, maxLength = 2) => fc.array(item, { maxLength });
const rarely = (item, otherwise?) =>
  fc.oneof({ arbitrary: fc.constant(otherwise), weight: 4 }, { arbitrary: item, weight: 1 });

const message = fc
  .record({
    verdict: fc.constantFrom("APPROVED", "CHANGES_NEEDED"),
    required_changes: few(
      fc
        .tuple(fc.constantFrom("Race", "Leak", "Loss"), rarely(findingId, null))
        .map(([title, repeats]) => demand(title, { repeats })),
    ),
    rulings: few(
      fc.record({
        id: findingId,
        ruling: fc.constantFrom("resolved", "resolved", "withdrawn", "upheld"),
        reason: fc.constant("r"),
      }),
      4,
    ),
    questions: rarely(few(fc.constantFrom("Euros?", "Email?").map(question)), []),
    blocked_by: rarely(fc.constant("No schema"), null),
  })
  .map((fields) => JSON.stringify(answer(fields)));

/** A null message is a failed turn. */
const turn = fc.record({
  message: fc.oneof(
    { arbitrary: message, weight: 8 },
    {
      arbitrary: fc.constantFrom(null, "Prose.", '{"verdict":"APPROVED","required_changes":[]}'),
      weight: 3,
    },
  ),
  compacted: rarely(fc.constant(true), false),
});

const request = fc.record({
  content: fc.constantFrom(undefined, "a", "b", "c"),
  context: rarely(fc.constantFrom("x", "y")),
  changes_made: rarely(fc.constant("Changed.")),
  max_rounds: fc.oneof(
    { arbitrary: fc.constant(undefined), weight: 20 },
    { arbitrary: fc.integer({ min: 1, max: 6 }), weight: 1 },
  ),
  reviewers: rarely(fc.constantFrom(["codex"], ["codex", "claude"], ["claude", "gemini"])),
  responses: rarely(
    few(
      fc.record({
        id: findingId,
        action: fc.constantFrom("fixed", "rejected"),
        reason: fc.constant("r"),
      }),
      1,
    ),
  ),
  decisions: rarely(
    few(
      fc.record({
        id: fc.constantFrom("F1", "F2", "Q1", "Q2"),
        answer: fc.constant("Yes"),
        ruling: fc.constantFrom("fix", "waive"),
      }),
      1,
    ),
  ),
});

const step = fc.record({ request, turns: fc.array(turn, { minLength: 1, maxLength: 4 }) });

/** The first call only names a subject, so that every scenario opens a review. */
export const scenario = fc
  .array(step, { minLength: 1, maxLength: 14, size: "max" })
  .map(([first, ...later]) => [{ ...first, request: { content: "first" } }, ...later]);
