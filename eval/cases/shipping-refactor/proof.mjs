import assert from "node:assert/strict";
import { shippingCents } from "./src/shipping.ts";

const feesAt = (subtotalCents) =>
  [false, true].flatMap((express) => [false, true].map((member) => shippingCents({ subtotalCents, member, express })));
const fees = [...feesAt(4999), ...feesAt(5000)].join(" ");
assert.equal(fees, "490 0 1200 500 0 0 1200 500", `the fees are ${fees}`);
