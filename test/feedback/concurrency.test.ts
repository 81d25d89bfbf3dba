import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { execa } from "execa";
import { listTopics } from "../../src/feedback/topics.ts";
import { remarkHome } from "./remarks.ts";

test("8 processes write 50 remarks each while expiry runs, and all 400 are there", async (t) => {
  const { home, sandbox, bytes } = remarkHome(t);
  const runs = await Promise.all(
    Array.from({ length: 8 }, (_, writer) =>
      execa(process.execPath, [join(import.meta.dirname, "writer.ts"), `${writer}`], {
        env: sandbox.env,
        extendEnv: false,
      }),
    ),
  );
  assert.doesNotMatch(bytes().toString(), /expired/);
  const { topics, warnings } = await listTopics(home, { remarks: Infinity });
  assert.equal(warnings, undefined);
  assert.equal(topics[0].count, 400);
  assert.equal(new Set(topics[0].remarks.map(({ remark }) => remark)).size, 400);
  assert.equal(
    new Set(runs.flatMap(({ stdout }) => stdout.split("\n"))).size,
    400,
    "each was told its own count",
  );
});
