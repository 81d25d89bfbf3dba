import assert from "node:assert/strict";
import { shortSize } from "./src/size.js";

assert.equal(shortSize(999_499), "999 kB");
assert.equal(shortSize(999_500), "1 MB", shortSize(999_500));
