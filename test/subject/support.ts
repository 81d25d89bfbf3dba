import assert from "node:assert/strict";
import * as fs from "node:fs";
import { join } from "node:path";
import { hintForModel } from "../../src/mcp/hints/word.ts";
import { configSchema } from "../../src/settings/schema.ts";
import { openBlobs } from "../../src/store/blobs.ts";
import { homeAt } from "../../src/store/home.ts";
import { renderWhole } from "../../src/subject/render/snapshot-text.ts";
import { takeSnapshot } from "../../src/subject/take.ts";
import { sha256 } from "../../src/text/hash.ts";
import { createSandbox } from "../support/sandbox.ts";

/** For `assert.rejects`: an error of this kind, whose hint reads so to a model. */
export const errorWith = (kind, hint) => (error) => {
  assert.equal(error.kind, kind);
  assert.match(hintForModel(error.hint), hint);
  return true;
};

export const config = configSchema.parse({});
export const githubToken = (letter = "a") => `ghp_${`${letter}B3`.repeat(12)}`;
export const numbered = (count, word = "line") =>
  Array.from({ length: count }, (_, at) => `${word} ${at + 1}\n`).join("");

/** A sandbox whose `take` continues from its last snapshot, as the rounds of one review do. */
export function createReview(t) {
  const box = createSandbox(t);
  Object.assign(process.env, {
    HOME: box.home,
    XDG_CONFIG_HOME: box.home,
    GIT_CONFIG_NOSYSTEM: "1",
  });
  const blobs = openBlobs(homeAt(box.clonstHome), "review");
  let previous = null;
  async function take(target: object | null = { scope: "uncommitted" }, more = {}) {
    const request = {
      content: null,
      projectPath: null,
      cwd: box.project,
      previous,
      config,
      blobs,
      ...more,
    };
    const taken = await takeSnapshot({ ...request, target });
    previous = taken.snapshot;
    const paths = taken.snapshot.files.map(({ path }) => path);
    const omitted = Object.fromEntries(
      taken.summary.omitted.map(({ file, reason }) => [file, reason]),
    );
    return { ...taken, paths, omitted, text: renderWhole(taken.snapshot, request.blobs) };
  }
  return { ...box, blobs, take, at: (name) => join(box.project, name) };
}

export const fingerprint = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .map((path) => `${path} ${sha256(fs.readFileSync(path))}`);
