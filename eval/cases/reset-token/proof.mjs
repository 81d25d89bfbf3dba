import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { redeem } from "./src/auth/reset.js";

const tokens = new Map([[createHash("sha256").update("t").digest("hex"), { userId: 7, expiresAt: 100 }]]);
assert.equal(redeem(tokens, "t", 1), 7);
const again = redeem(tokens, "t", 2);
assert.equal(again, null, `the second use gave ${again}`);
