import { spawn } from "node:child_process";
import { once } from "node:events";

export interface Figure {
  name: string;
  value: number;
  unit: string;
  baseline: number | null;
  baselineName: string;
  /** The highest value allowed. Null for a figure that only informs. */
  limit: number | null;
}

/** The Node that ran `npm run bench`, which is the one that the user's Clonst runs on. */
export const userNode = process.env.CLONST_USER_NODE ?? process.execPath;

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of each measure. They take turns, so that the machine's mood affects all alike. */
export async function medians(
  runs: number,
  ...measures: ((run: number) => Promise<number>)[]
): Promise<number[]> {
  const samples = measures.map((): number[] => []);
  for (let run = 0; run < runs; run++) {
    for (const [index, measure] of measures.entries()) samples[index].push(await measure(run));
  }
  return samples.map(median);
}

export const bareStart = (node: string, env: NodeJS.ProcessEnv): Promise<number> =>
  timed(() => once(spawn(node, ["-e", ""], { env }), "exit"));

export const ratio = (
  name: string,
  value: number,
  baseline: number,
  baselineName: string,
  times: number | null,
  unit = "ms",
): Figure => ({
  name,
  value,
  unit,
  baseline,
  baselineName,
  limit: times === null ? null : times * baseline,
});

/** A benchmark of a call that failed would measure the failure. */
export function succeeded(result) {
  if (result.status !== "ok") throw new Error(JSON.stringify(result));
  return result;
}
