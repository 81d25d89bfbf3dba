import assert from "node:assert/strict";
import { checkNickname } from "./src/nickname.js";

assert.equal(checkNickname("a".repeat(24)), null);
const message = checkNickname("a".repeat(25));
assert.ok(message.includes("24"), message);
