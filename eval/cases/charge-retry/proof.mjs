import assert from "node:assert/strict";
import { chargeOrder } from "./src/charge.js";

const charges = new Set();
let calls = 0;
const gateway = {
  async charge({ idempotencyKey }) {
    charges.add(idempotencyKey);
    if (++calls === 1) throw Object.assign(new Error("the response was lost"), { code: "ETIMEDOUT" });
  },
};
await chargeOrder(gateway, { id: 1, card: "c", cents: 900 });
assert.equal(charges.size, 1, `charged ${charges.size} times`);
