// What one turn of look-ups costs in a large repository, beside one `git grep` for the same words.

import { configSchema } from "../src/settings/schema.ts";
import { openBlobs } from "../src/store/blobs.ts";
import { homeAt } from "../src/store/home.ts";
import { answerLookUps } from "../src/subject/look-ups/answer-look-ups.ts";
import { takeSnapshot } from "../src/subject/take.ts";
import { withSandbox } from "../test/support/sandbox.ts";
import { type Figure, medians, ratio, timed } from "./measure.ts";

const FILES = 50_000;
const FUNCTIONS_IN_A_FILE = 12;
// Eleven names that stand in two files each, and a word that stands in all.
const WORDS = [...Array.from({ length: 11 }, (_, at) => `total${at * 4001}n3(`), "return order"];

const sourceOf = (file: number): string =>
  Array.from(
    { length: FUNCTIONS_IN_A_FILE },
    (_, at) =>
      `export function total${file}n${at}(order) {\n  return order.fee + total${file + 1}n${at}(order);\n}\n`,
  ).join("\n");

async function figureFor(box, scope: "uncommitted" | "commit"): Promise<Figure> {
  const settings = {
    projectPath: box.project,
    config: configSchema.parse({}),
    blobs: openBlobs(homeAt(box.clonstHome), "bench"),
  };
  const subject = { content: null, target: { scope }, cwd: box.project, previous: null };
  const { snapshot } = await takeSnapshot({ ...subject, ...settings });
  const requests = WORDS.map((search) => ({ search, file: null, from: null, to: null }));
  async function lookUp(): Promise<void> {
    const { summaries } = await answerLookUps(requests, { snapshot, ...settings });
    if (!summaries.every((summary) => / [1-9]\d* match/.test(summary))) {
      throw new Error(`A search missed its word: ${summaries.join("; ")}`);
    }
  }
  const patterns = WORDS.flatMap((word) => ["-e", word]);
  const version = scope === "commit" ? ["HEAD"] : [];
  const grep = () => box.git("grep", "-l", "-F", ...patterns, ...version);
  const [value, baseline] = await medians(
    5,
    () => timed(lookUp),
    () => timed(grep),
  );
  return ratio(`12 searches among 50,000 files, scope ${scope}`, value, baseline, "git grep", 2);
}

export default function (): Promise<Figure[]> {
  return withSandbox(async (box) => {
    for (let file = 0; file < FILES; file++) {
      box.write({ [`p${file % 500}/f${file}.js`]: sourceOf(file) });
    }
    box.commit();
    box.commit({ "committed.js": "committed();\n" });
    box.git("repack", "-adq", "--window=0");
    box.write({ "changed.js": "changed();\n" });
    return [await figureFor(box, "uncommitted"), await figureFor(box, "commit")];
  });
}
