// An invented review, for the tests and for the picture in the README.

import { usageOf } from "../../src/api/usage.ts";
import { add, approval, objection, open, play, quoting, response, ruling } from "./reviews.ts";

const snapshot = {
  files: 3,
  origin: { root: "/srv/shop", repository: null, branch: "retry-payments", base: null },
};

const DOUBLE_CHARGE = quoting(
  {
    title: "A retry after a timeout charges the customer twice",
    detail:
      "Each attempt makes a new idempotency key. If the gateway took the money but its reply was lost, the retry counts as a second payment.",
    severity: "critical",
  },
  "src/payments/charge.ts",
  41,
  [
    "for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {",
    "  try {",
    "    const key = randomUUID();",
    "    return await gateway.charge(order.total, { key });",
    "  } catch (error) {",
  ],
  2,
);

const NO_BACKOFF = quoting(
  {
    title: "Retries hit a failing gateway with no pause",
    detail: "All three attempts can fall within one short outage.",
    severity: "major",
  },
  "src/payments/charge.ts",
  45,
  ["  } catch (error) {", "    if (!isTransient(error)) throw error;", "    continue;", "  }", "}"],
  2,
);

export function firstRound() {
  const critique =
    "The loop retries only transient errors, as intended. But a retry is not safe to repeat yet.";
  const suggestions = ["Log the attempt number with each gateway error."];
  const answer = objection([DOUBLE_CHARGE, NO_BACKOFF], { critique, suggestions, score: 4 });
  const commands = ["rg -n 'gateway.charge' src", "sed -n 1,80p src/payments/gateway.ts"];
  const settings = {
    context: "Retry card payments when the gateway times out\nA customer must never pay twice.",
    target: { scope: "branch" },
    project_path: "/srv/shop",
  };
  const turn = { answer, commands, model: "gpt-5-codex", usage: usageOf(21_480, 9216, 1874) };
  return play(open(), turn, { settings, snapshot, seconds: 48 });
}

export function exampleReview() {
  const responses = [
    response("F1", "fixed", "The key is now `order.paymentId`, stored before the first attempt."),
    response(
      "F2",
      "rejected",
      "`gateway.charge` already waits, with jitter, before it reports a timeout.",
    ),
  ];
  const rulings = [
    ruling("F1", "resolved", "All attempts share one key, also after a restart."),
    ruling(
      "F2",
      "withdrawn",
      "Confirmed in `gateway.ts`. A second pause would only delay checkout.",
    ),
  ];
  const answer = approval({ critique: "A payment can now be retried safely.", rulings, score: 9 });
  const turn = { answer, model: "gpt-5-codex", usage: usageOf(24_310, 22_144, 612) };
  const review = play(firstRound(), turn, { notes: { responses }, snapshot, seconds: 19 });
  const summary =
    "Codex found that a retry could charge a customer twice. That is fixed. It also asked for a pause between attempts, and withdrew that after reading the gateway client.";
  return add(review, { type: "sealed", summary });
}

const FIXED_LINES = DOUBLE_CHARGE.anchor.excerpt.lines.with(2, "    const key = order.paymentId;");

export const EXAMPLE_EVIDENCE = {
  files: ["charge.ts", "charge.test.ts", "order.ts"].map((name) => ({
    path: `src/payments/${name}`,
    note: "",
  })),
  changes: new Map(),
  fixes: new Map().set("F1", {
    file: "src/payments/charge.ts",
    lines: FIXED_LINES.map((text, index) => ({ number: 41 + index, text, marked: index === 2 })),
  }),
};
