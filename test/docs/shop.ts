// The invented project of the guides, and what its scripted reviewer says.

import { approval, demand, objection } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";
import { scriptCodex } from "../support/server.ts";

const payFile = (amount) => ({
  "pay.js": `export function refund(order, amount) {\n  return gateway.refund(order.id, ${amount});\n}\n`,
});
export const BEFORE = payFile("order.paid");
export const FAULTY = payFile("amount");
export const FIXED = payFile("Math.min(amount, order.paid)");

export const UNCAPPED = demand("A refund can exceed the payment", {
  severity: "critical",
  file: "pay.js",
  quote: "gateway.refund(order.id, amount)",
  detail: "Cap it at order.paid.",
});
export const FINDS_THE_BUG = objection([UNCAPPED], {}, { critique: "One defect." });
export const SEES_THE_FIX = approval({ F1: "resolved" }, { critique: "The cap holds." });

/** A repository whose uncommitted change has the bug, and the real Codex on a scripted model. */
export async function shop(t, script) {
  const sandbox = createSandbox(t);
  await scriptCodex(sandbox, script);
  sandbox.commit(BEFORE);
  sandbox.write(FAULTY);
  return sandbox;
}
