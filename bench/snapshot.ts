// What a snapshot costs in a large repository, and with a very large file.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { configSchema } from "../src/settings/schema.ts";
import { openBlobs } from "../src/store/blobs.ts";
import { homeAt } from "../src/store/home.ts";
import { takeSnapshot } from "../src/subject/take.ts";
import { withSandbox } from "../test/support/sandbox.ts";
import { medians, timed } from "./measure.ts";

const FILES = 50_000;
const LARGE_MB = 500;

const snapshotOf = (cwd: string) =>
  takeSnapshot({
    content: null,
    target: { scope: "uncommitted" },
    projectPath: null,
    cwd,
    previous: null,
    config: configSchema.parse({}),
    blobs: openBlobs(homeAt(join(cwd, "..", "home")), "bench"),
  });

const medianMs = async (run: () => unknown, times = 7): Promise<number> =>
  (await medians(times, () => timed(run)))[0];

async function manyFiles(box) {
  const name = (at: number) => `p${at % 500}/f${at}.js`;
  const code = Array.from(
    { length: 100 },
    (_, at) => `export const calculatedValueNumber${at} = ${at};\n`,
  ).join("");
  box.write(
    Object.fromEntries(
      Array.from({ length: FILES }, (_, at) => [name(at), at < 10 ? code + at : "same();\n"]),
    ),
  );
  box.commit();
  for (let at = 0; at < 10; at++) box.write({ [name(at)]: `${code}changed(${at});\n` });
  const baseline = await medianMs(() => box.git("status"));
  const value = await medianMs(async () => {
    if ((await snapshotOf(box.project)).summary.files !== 10) {
      throw new Error("The snapshot missed a change");
    }
  });
  const title = "Snapshot of a 10-file change among 50,000 files";
  return [
    {
      name: title,
      value,
      unit: "ms",
      baseline,
      baselineName: "git status",
      limit: 3 * baseline + 100,
    },
  ];
}

/** The costly case: the size is the same and only the last byte differs, so the whole file must be read. */
async function largeFile(box) {
  const path = join(box.project, "large.bin");
  fs.writeFileSync(path, "");
  fs.truncateSync(path, LARGE_MB * 1e6);
  box.commit();
  fs.truncateSync(path, LARGE_MB * 1e6 - 1);
  fs.appendFileSync(path, "x");
  box.write({ "a.js": "a();\n" });
  const child = (...args: string[]) =>
    JSON.parse(execFileSync(process.execPath, args, { env: box.env }).toString());
  const { ms, megabytes } = child(fileURLToPath(import.meta.url), box.project);
  const hashing = await medianMs(() => box.git("hash-object", "large.bin"), 1);
  const bare = child("-p", "process.resourceUsage().maxRSS / 1000");
  const name = "Snapshot with a changed 500 MB file";
  return [
    {
      name,
      value: ms,
      unit: "ms",
      baseline: hashing,
      baselineName: "git hash-object",
      limit: 10_000,
    },
    {
      name: `${name}, peak memory`,
      value: megabytes,
      unit: "MB",
      baseline: bare,
      baselineName: "bare node",
      limit: 200,
    },
  ];
}

export default async function () {
  // The large file goes first: on Linux a child's peak memory starts from its parent's.
  const large = await withSandbox(largeFile);
  return [...(await withSandbox(manyFiles)), ...large];
}

// Peak memory needs a process of its own.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const ms = await medianMs(async () => {
    const { omitted } = (await snapshotOf(process.argv[2])).summary;
    if (omitted[0]?.file !== "large.bin") throw new Error("The snapshot missed the large file");
  }, 1);
  console.log(JSON.stringify({ ms, megabytes: process.resourceUsage().maxRSS / 1000 }));
}
