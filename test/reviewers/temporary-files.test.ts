// Other users of a machine can read its temporary folder.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { createSandbox, filesWith } from "../support/sandbox.ts";
import { scriptModel, startServer } from "../support/server.ts";

for (const reviewer of ["codex", "claude", "gemini"]) {
  test(`a failed turn of ${reviewer} leaves no copy of the subject in the temporary folder`, async (t) => {
    const sandbox = createSandbox(t);
    sandbox.configure({ reviewers: [reviewer] });
    const temporary = join(sandbox.home, "tmp");
    mkdirSync(temporary);
    const model = await scriptModel(sandbox, reviewer, () => ({ error: "unauthorized" }));
    const { review } = await startServer(sandbox, {
      env: { ...model.env, TMPDIR: temporary, TEMP: temporary },
    });
    const result = await review({ content: "mark-subject" });
    assert.equal(result.kind, "not_logged_in", result.message);
    assert.match(model.requests[0].prompt, /mark-subject/);
    assert.deepEqual(filesWith("mark-subject", temporary), []);
  });
}
