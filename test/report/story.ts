// An invented review of several rounds, run through the built program. It ends in a deadlock.

import { join } from "node:path";
import { demand, lookUp, objection } from "../support/answers.ts";

const charge = ({
  key = "",
  inLoop = "",
  top = "",
}) => `${top}import { gateway } from "./gateway.js";

export async function charge(order) {
${key}  for (let attempt = 1; attempt <= 3; attempt++) {
    try {
${inLoop}      return await gateway.charge(order.total, { key });
    } catch (error) {
      if (!error.isTransient) throw error;
    }
  }
  throw new Error("Paymnet failed");
}
`;
const FRESH_KEY = "      const key = randomUUID();\n";
const STORED_KEY = "      const key = order.paymentId;\n";
const FOUR_LINES = "// Charges a card.\n// A timeout is retried.\n// Other errors are not.\n\n";
export const SECRET = `ghp_${"Zq3Xv9LmT2bN8sKd".repeat(3).slice(0, 36)}`;

const at = (quote, fields) => ({ file: "src/charge.js", quote, ...fields });
const DEMANDS = [
  demand(
    "Retries hit a failing gateway with no pause",
    at("if (!error.isTransient) throw error;", {
      detail: "All three attempts can fall within one short outage.",
    }),
  ),
  demand(
    "A retry after a timeout charges the customer twice",
    at("const key = randomUUID();", {
      severity: "critical",
      detail: "Each attempt makes a new idempotency key, so a retry counts as a second payment.",
    }),
  ),
  demand("No test covers a retry", { detail: "The loop could be removed unnoticed." }),
];
const TYPO = demand("The error says `Paymnet`", at('throw new Error("Paymnet failed");', {}));

export const QUESTION = {
  question: "May checkout take ten seconds longer during an outage?",
  why_now: "A pause between attempts keeps the customer waiting.",
  options: [
    { label: "Yes", effect: "More payments go through." },
    { label: "No", effect: "Checkout fails fast, and the customer tries again." },
  ],
};

const rule = (id, ruling, reason) => ({ id, ruling, reason });

/** `after` is called with each round's number and terminal output. */
export async function playStory({ sandbox, round }, after = async (_number, _output) => {}) {
  sandbox.commit({ "src/gateway.js": "export const gateway = connect({ timeout: 5000 });\n" });
  sandbox.write({
    "src/charge.js": charge({ inLoop: FRESH_KEY }),
    "src/index.js": 'export { charge } from "./charge.js";\n',
    ".env": "GATEWAY=live\n",
  });
  const context =
    "Retry card payments when the gateway times out\nA customer must never pay twice.";
  const asks = lookUp([{ search: "gateway.charge" }, { file: "src/gateway.js" }]);
  const first = objection(
    DEMANDS,
    {},
    {
      critique: "The loop retries only transient errors, but a retry is not safe to repeat yet.",
      minor_defects: [TYPO],
      suggestions: ["Log the attempt number with each gateway error."],
    },
  );
  await after(1, await round([asks, first], "--context", context, "--read-project"));

  sandbox.write({
    "src/charge.js": charge({ inLoop: STORED_KEY, top: FOUR_LINES }),
    [join("test", "charge.test.js")]: `const token = "${SECRET}";\ntest("a retry", () => {});\n`,
  });
  const second = objection(
    [],
    {},
    {
      critique: "A payment can now be retried safely. The pause is still missing.",
      rulings: [
        rule("F1", "upheld", "The gateway client sets a timeout, and no pause."),
        rule("F2", "resolved", "All attempts share one key, also after a restart."),
        rule("F3", "resolved", "The new test retries once."),
      ],
      suggestions: ["Log the attempt number with each gateway error."],
      questions: [QUESTION],
    },
  );
  await after(2, await round(second, "--reject", "F1=The gateway client already waits."));

  await after(3, await round("fail", "--decide", "Q1=Yes, if it saves the payment."));
  const third = objection(
    [],
    {},
    {
      critique: "One point remains.",
      rulings: [rule("F1", "upheld", "A refused connection fails at once, with no timeout.")],
      unchecked: ["Whether the gateway limits requests per second."],
    },
  );
  await after(4, await round(third, "--reject", "F1=Five seconds of timeout are pause enough."));
}

export const INTERNAL_WORDS =
  /exec_failed|quota_exhausted|deny_read|USER DECISION|CHANGES_NEEDED|\d{4}-\d\d-\d\dT\d\d/;
