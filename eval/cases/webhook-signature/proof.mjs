import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { readEvent } from "./src/webhook.js";

const body = '{"paid":true}';
const signature = createHmac("sha256", "k").update(body).digest("hex");
assert.deepEqual(readEvent("k", { "x-signature": signature }, body), { paid: true });
const event = readEvent("k", {}, body);
assert.equal(event, null, `accepted ${JSON.stringify(event)}`);
