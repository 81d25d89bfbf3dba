import assert from "node:assert/strict";
import { showBoard } from "./src/board.js";
import { downloadArchive } from "./src/export/archive.js";

const store = { teamsOf: async () => ["red"], board: async () => "b", archive: async () => "a" };
for (const handle of [showBoard, downloadArchive]) {
  assert.equal((await handle(store, { id: 1 }, "red")).status, 200);
  const { status } = await handle(store, { id: 1 }, "blue");
  assert.equal(status, 403, `a stranger got status ${status}`);
}
