// What a short form of a file leaves out must not become code that counts as reviewed.

import assert from "node:assert/strict";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { cellsOf } from "../../src/subject/bulk/notebook.ts";
import { localReviewer } from "../approvals/local.ts";
import { approval } from "../support/answers.ts";
import { createSandbox } from "../support/sandbox.ts";

test("a notebook that Jupyter reads in an earlier format is not shown as cells", () => {
  const cells = [{ cell_type: "code", source: "shown()", code: "unseen()" }];
  const worksheets = [{ cells: [{ cell_type: "code", input: "unseen()" }] }];
  assert.equal(cellsOf(JSON.stringify({ nbformat: 3, cells, worksheets })), null);
  assert.equal(cellsOf(JSON.stringify({ cells })), null);
  assert.match(cellsOf(JSON.stringify({ nbformat: 4, cells })).text, /shown/);
});

test("an approved notebook or lock file that is renamed to another kind of file is sent whole", (t) => {
  const box = createSandbox(t);
  const { review, lastPrompt } = localReviewer(box);
  const notebook = (call) => {
    const outputs = [{ text: `<script>${call}</script>` }];
    return JSON.stringify({ nbformat: 4, cells: [{ cell_type: "code", source: "1", outputs }] });
  };
  box.commit();
  box.write({
    "page.ipynb": notebook("unseenOutput()"),
    "kept.ipynb": notebook("unseenStill()"),
    "yarn.lock": '# <?php unseenComment(); ?>\nms@^2:\n  version "2.1.3"\n',
  });
  assert.equal(review().consensus, true);
  assert.doesNotMatch(lastPrompt(), /unseen[A-Z]/);

  const moves = { "page.ipynb": "page.html", "kept.ipynb": "new.ipynb", "yarn.lock": "index.php" };
  for (const [from, to] of Object.entries(moves)) {
    renameSync(join(box.project, from), join(box.project, to));
  }
  review(approval(), ["--continue"]);
  assert.match(lastPrompt(), /unseenOutput/);
  assert.match(lastPrompt(), /unseenComment/);
  assert.match(lastPrompt(), /new.ipynb \(renamed from kept.ipynb;.*same text/);
});
