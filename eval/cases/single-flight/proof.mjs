import assert from "node:assert/strict";
import { singleFlight } from "./src/single-flight.js";

let calls = 0;
const get = singleFlight((key) => {
  if (++calls === 1) throw new Error("down");
  return key + calls;
});
const failed = await Promise.allSettled([get("a"), get("a")]);
assert.deepEqual(failed.map(({ status }) => status), ["rejected", "rejected"]);
assert.deepEqual(await Promise.all([get("a"), get("a"), get("b")]), ["a2", "a2", "b3"]);
assert.equal(await get("a"), "a4");
