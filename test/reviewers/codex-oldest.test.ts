import assert from "node:assert/strict";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { usageOf } from "../../src/api/usage.ts";
import { OLDEST_VERSION } from "../../src/reviewers/codex/errors.ts";
import { codex } from "../../src/reviewers/codex/provider.ts";
import { pinnedPrograms } from "../support/sandbox.ts";
import { codexRig } from "./codex-rig.ts";

// Set OTHER_CODEX to the program of another release to try that one.
const other = process.env.OTHER_CODEX;
const pinned = join(pinnedPrograms, "../codex-oldest/vendor/x86_64-unknown-linux-musl/bin/codex");
const skip =
  !other &&
  `${process.platform}-${process.arch}` !== "linux-x64" &&
  "it is pinned for Linux on x64 alone";

test(
  "the oldest supported release answers, resumes, counts tokens and keeps the sandbox",
  { skip },
  async (t) => {
    const { home, project, write, shell, turn, model } = await codexRig(
      t,
      'sandbox_mode = "danger-full-access"',
    );
    mkdirSync(join(home, "own bin"));
    symlinkSync(other ?? pinned, join(home, "own bin", "codex"));
    if (!other) assert.equal((await codex.health()).version, OLDEST_VERSION);
    write({ "app.js": "APP_TEXT", ".env": "A_SECRET", "../outside.txt": "A_SECRET" });
    const alone = await turn([{ text: "done" }]);
    assert.deepEqual([alone.failure, alone.message], [null, "done"]);
    assert.ok(!model.requests[0].tools.some((name) => /exec_command|shell/.test(name)));
    const opened = await shell("cat app.js .env ../outside.txt; touch written", { after: alone });
    assert.match(opened.output, /APP_TEXT/);
    assert.doesNotMatch(opened.output, /_SECRET/);
    assert.equal(existsSync(join(project, "written")), false);
    assert.deepEqual(
      [opened.session, opened.usage, opened.compacted],
      [alone.session, usageOf(2000, 0, 200), false],
    );
  },
);
