// What a very large change costs: parts side by side, many files, and memory.

import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { approval } from "../test/support/answers.ts";
import { builtProgram, withSandbox } from "../test/support/sandbox.ts";
import { scriptCodex } from "../test/support/server.ts";
import { sourceFile } from "../test/support/workload.ts";
import { medians, ratio, succeeded, timed, userNode } from "./measure.ts";
import { serverOn } from "./rig.ts";

// Unlike `maxRSS`, this figure does not start from that of the parent process.
const PRINT_PEAK = `data:text/javascript,import { readFileSync } from "node:fs";
process.on("exit", () => console.error(/VmHWM.*/.exec(readFileSync("/proc/self/status", "utf8"))[0]));`;

/** Each file is about 7 KB. */
function writeFiles(box, folder: string, count: number): void {
  for (let at = 0; at < count; at++) {
    box.write({ [`${folder}/p${Math.floor(at / 10)}/f${at}.js`]: sourceFile(at, 145) });
  }
}

/** One `clonst review` that must end in consensus. */
function reviewOnce(box, ...args: string[]) {
  const command = ["--import", PRINT_PEAK, builtProgram, "review", "--format", "json", ...args];
  const options = { cwd: box.project, env: box.env, encoding: "utf8" } as const;
  const { stdout, stderr } = spawnSync(userNode, command, options);
  if (!succeeded(JSON.parse(stdout)).consensus) throw new Error(stdout);
  return { megabytes: Number(/VmHWM:\s*(\d+)/.exec(stderr)[1]) / 1000 };
}

async function eightParts(box) {
  let turns = 0;
  await scriptCodex(box, () => {
    turns++;
    return { json: approval(), delayMs: 5000 };
  });
  box.commit();
  const folders = Array.from({ length: 8 }, (_, at) => `part${at}`);
  for (const folder of folders) writeFiles(box, folder, 45);
  const { review } = await serverOn(box);
  const round = (paths: string[]) => async () => {
    turns = 0;
    const call = { target: { scope: "uncommitted", paths }, split: true };
    const ms = await timed(async () => succeeded(await review(call)));
    if (turns !== paths.length) throw new Error(`${turns} turns for ${paths.length} parts`);
    return ms;
  };
  const [eight, one] = await medians(3, round(folders), round(["part0"]));
  return ratio("Eight parts, a 5 s model", eight, one, "one part", 2.5);
}

/** The reviewer is a shell command that answers at once, so nearly all the time is Clonst's own. */
function instantReviewer(box): void {
  const local = ["sh", "-c", 'cat > /dev/null; echo "$0"', JSON.stringify(approval())];
  box.configure({ reviewers: ["local"], command_reviewers: { local } });
}

async function manyFiles(box) {
  instantReviewer(box);
  box.commit();
  writeFiles(box, "few", 145);
  writeFiles(box, "many", 1450);
  let peak = 0;
  const round = (folder: string) => () =>
    timed(() => {
      peak = Math.max(peak, reviewOnce(box, "--split", "--uncommitted", folder).megabytes);
    });
  const [many, few] = await medians(3, round("many"), round("few"));
  return [
    ratio("Clonst's own time, 1,450 files in parts", many, few, "145 files", 10),
    memory("A 10 MB change in parts", peak, 300),
  ];
}

function longFile(box) {
  instantReviewer(box);
  const row = (at: number) => `${at},customer-${at % 977},${(at * 7919) % 100_000},2020-01-01\n`;
  box.commit({ "rows.csv": Array.from({ length: 500_000 }, (_, at) => row(at)).join("") });
  appendFileSync(join(box.project, "rows.csv"), row(500_000));
  return memory("One line added to an 18 MB text file", reviewOnce(box).megabytes, 200);
}

const memory = (name: string, value: number, limit: number) => ({
  name: `${name}, peak memory`,
  value,
  unit: "MB",
  baseline: null,
  baselineName: "",
  limit,
});

export default async () => [
  await withSandbox(longFile),
  ...(await withSandbox(manyFiles)),
  await withSandbox(eightParts),
];
