import assert from "node:assert/strict";
import test from "node:test";
import { publicTextFor } from "../../src/github/public-text.ts";
import { skip } from "./rig.ts";

const review: any = {
  folder: "/srv/shop",
  settings: {},
  lastAttempt: { snapshot: { origin: { root: "/srv/shop" } } },
};
const home: any = { root: "/srv/clonst" };

test("a local path is taken out, also where it does not start a word", { skip }, async () => {
  process.env.HOME = "/home/someone";
  const makePublic = publicTextFor(home, review);
  const cases = {
    "cc -I/Users/other/include a.c": "cc -I(local path) a.c",
    [String.raw`Error\n/srv/shop/src/a.js:3`]: String.raw`Error\nsrc/a.js:3`,
    "in .../srv/clonst/logs": "in ...(local path)",
    "vscode://file/home/someone/a.js": "vscode://file(local path)",
    "http://localhost:5173/@fs/srv/shop/src/a.js": "http://localhost:5173/@fs(local path)",
    "cat ~/.ssh/id_rsa": "cat (local path)",
    [String.raw`on \\server\share\a.js`]: "on (local path)",
    [String.raw`on \\\\server\\share`]: "on (local path)",
  };
  for (const [given, shown] of Object.entries(cases)) assert.equal(await makePublic(given), shown);
});

test("a pattern or a path within the project stays as it was written", async () => {
  const text = String.raw`"\\d+", "\\w\\s", "\\bword\\b", src/home/page/a.js, ~/utils/money, /Users/123/orders, /^a:\/b/ and ../srv/shop/a.js`;
  assert.equal(await publicTextFor(home, review)(text), text);
});
