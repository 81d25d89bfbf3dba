import assert from "node:assert/strict";
import { signUp } from "./src/sign-up.js";

const stored = [];
const outbox = { deliver: async () => {}, store: async (mail) => stored.push(mail) };
await signUp({ create: async () => ({}) }, outbox, "a@example.com");
const days = Math.round((stored[0].due - Date.now()) / 86_400_000);
assert.equal(days, 1, `due in ${days} days`);
