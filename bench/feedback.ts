// Tool calls on the built server with 10,000 remarks, beside the start of a bare node.
import { spawnSync } from "node:child_process";
import { formatLine } from "../src/feedback/lines.ts";
import { createSandbox, writeFiles } from "../test/support/sandbox.ts";
import { startServer } from "../test/support/server.ts";
import { remarksFile } from "./remarks.ts";

const REMARKS = 10_000;
const RUNS = 11;

const CALLS = {
  "a remark on a known topic": ["clonst_feedback", { remark: "Again", topic: "review-again" }],
  "a remark on a new topic": [
    "clonst_feedback",
    { remark: "Fussy", topic: "fussy review", description: "About trifles" },
  ],
  list: ["clonst_topics", { action: "list" }],
  search: ["clonst_topics", { action: "search", query: "reviewr severe 严格" }],
  describe: ["clonst_topics", { action: "describe", topic: "review-again", description: "Said again" }],
} as const;

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1];

async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

interface Figure {
  name: string;
  value: number;
  unit: string;
  baseline: number;
  baselineName: string;
  limit: number;
}

export default async function (): Promise<Figure[]> {
  const cleanUps: (() => Promise<void>)[] = [];
  const sandbox = createSandbox({ after: (cleanUp) => cleanUps.push(cleanUp) });
  const line = (topic: string, at: Date): string =>
    formatLine({ type: "remark", at: at.toISOString(), topic, remark: "Once" });
  // Each call also has an expired remark to take out, so it rewrites the whole file.
  const stored = line("old", new Date(0)) + line("review-again", new Date()) + remarksFile(REMARKS, 500);
  try {
    const { call } = await startServer(sandbox);
    const figures: Figure[] = [];
    for (const [name, [tool, args]] of Object.entries(CALLS)) {
      const [calls, starts]: number[][] = [[], []];
      for (let run = 0; run < RUNS; run++) {
        writeFiles(sandbox.clonstHome, { "feedback.jsonl": stored });
        starts.push(await timed(() => spawnSync(process.execPath, ["-e", ""], { env: sandbox.env })));
        calls.push(
          await timed(async () => {
            const result = await call(tool, args);
            if (result.status !== "ok" || result.total === 0) throw new Error(`${name}: ${JSON.stringify(result)}`);
          }),
        );
      }
      const baseline = median(starts);
      figures.push({
        name: `10,000 remarks: ${name}`,
        value: median(calls),
        unit: "ms",
        baseline,
        baselineName: "start of a bare node",
        limit: 3 * baseline,
      });
    }
    return figures;
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
