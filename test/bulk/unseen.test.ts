// What a short form of a file leaves out must not become code that counts as reviewed.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { foldDataRuns } from "../../src/subject/bulk/data-runs.ts";
import { readLock } from "../../src/subject/bulk/locks/python.ts";
import { summarize } from "../../src/subject/bulk/locks/summary.ts";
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

test("the host of an address that ends in data stays in view", () => {
  const data = createHash("shake256", { outputLength: 2000 }).digest("base64url");
  for (const host of ["api.example.co", "other-host", "api.example@other", "example:8080"]) {
    const folded = foldDataRuns(`fetch("https://${host}/${data}")`);
    assert.ok(folded.startsWith(`fetch("https://${host}/[base64 data not shown`), folded);
  }
});

test("a Python release's file is named, unless its whole name is that release's", () => {
  const lock = (version, file) =>
    readLock(`[[package]]
name = "pad-it"
version = "${version}"
sdist = { url = 'https://files.example/${file}', hash = "sha256:${version}" }`);
  const update = (file) => summarize(lock("1.0", "pad_it-1.0.tar.gz"), lock("2.0", file)).text;
  const own = ["pad-it-2.0.zip", "pad_it-2.0-1-cp312-abi3-manylinux1_x86_64.linux_x86_64.whl"];
  for (const file of own) assert.match(update(file), /^updated pad-it 1.0 -> 2.0\n$/m);
  const foreign = [
    "pad_it-2.0-other-9.tar.gz",
    "pad_it_2_0_other-9-py3-none-any.whl",
    String.raw`pad_it-2.0-\..\other-9.tar.gz`,
    "pad_it-2.0.1.tar.gz",
  ];
  for (const file of foreign) assert.match(update(file), /; \+file pad_it/);
});
