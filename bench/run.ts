// `npm run bench [-- NAME…]`: prints each figure beside its baseline, as a Markdown table. Exits 1 where a target is missed.

import { cpus } from "node:os";
import type { Figure } from "./measure.ts";

// `snapshot` measures a child's peak memory, which on Linux starts from its parent's, so it goes first.
const SUITES = [
  "snapshot",
  "start",
  "hook",
  "round",
  "look-ups",
  "bytes",
  "history",
  "stats",
  "check",
  "panel",
  "parts",
  "feedback",
];

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !SUITES.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Name some of: ${SUITES.join(", ")}.`);
  process.exit(2);
}

function row({ name, value, unit, baseline, baselineName, limit }: Figure): string {
  const amount = (number: number): string =>
    `${number.toLocaleString("en", { maximumFractionDigits: number < 20 ? 1 : 0 })} ${unit}`;
  const beside =
    baseline === null
      ? ["", ""]
      : [`${amount(baseline)}, ${baselineName}`, (value / baseline).toFixed(2)];
  const target = limit === null ? "" : `${amount(limit)}: ${value <= limit ? "met" : "MISSED"}`;
  return `| ${[name, amount(value), ...beside, target].join(" | ")} |`;
}

console.log(`${process.platform}, ${cpus().length} cores of ${cpus()[0].model}\n`);
console.log("| figure | measured | baseline | ratio | target |\n| --- | --- | --- | --- | --- |");
for (const suite of SUITES.filter((name) => wanted.length === 0 || wanted.includes(name))) {
  const figures: Figure[] = await (await import(`./${suite}.ts`)).default();
  for (const figure of figures) console.log(row(figure));
  if (figures.some(({ value, limit }) => limit !== null && value > limit)) process.exitCode = 1;
}
