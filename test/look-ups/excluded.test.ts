import assert from "node:assert/strict";
import test from "node:test";
import { reviewRig } from "../ledger/rig.ts";
import { approval, lookUp } from "../support/answers.ts";

test("no look-up sends a file that the user, the team or the call excludes", async (t) => {
  const { sandbox, call, turns } = reviewRig(t, { exclude: ["own/"] });
  const excluded = ["own/old.sql", "team/old.sql", "call/old.sql"];
  sandbox.commit({
    ...Object.fromEntries(excluded.map((name) => [name, "customer Ada\n"])),
    ".clonst.json": { exclude: ["team/"] },
    "lib.js": "customer.pay();\n",
  });
  sandbox.write({ "a.js": "pay();\n", "own/new.sql": "customer Ada\n" });
  const requests = [{ search: "customer" }, ...excluded.map((file) => ({ file }))];
  const target = { scope: "uncommitted", exclude: ["call/"] };
  await call({ target, project_path: sandbox.project }, [lookUp(requests), approval()]);
  assert.match(turns[1].prompt, /"customer": 1 match in 1 file\n--- lib\.js/);
  assert.doesNotMatch(turns[1].prompt, /Ada/);
});
