// Start-up and idle memory, on the user's Node and on the pinned one.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { withSandbox } from "../test/support/sandbox.ts";
import { launch, residentMegabytes } from "./launch.ts";
import { bareStart, type Figure, median, ratio, userNode } from "./measure.ts";

/** The targets, as multiples of what a bare `node` takes. */
const START_LIMIT = 4;
const MEMORY_LIMIT = 1.7;

async function bareMegabytes(node: string, env: NodeJS.ProcessEnv): Promise<number> {
  const idle = spawn(node, ["-e", "process.stdin.resume(); console.log()"], { env });
  await once(idle.stdout, "data");
  const megabytes = residentMegabytes(idle.pid);
  idle.stdin.end();
  return megabytes;
}

async function onNode(node: string, env: NodeJS.ProcessEnv): Promise<Figure[]> {
  const runs = [];
  for (let run = 0; run < 21; run++) {
    runs.push({ bare: await bareStart(node, env), ...(await launch(node, env)) });
  }
  const of = (key: string): number => median(runs.map((run) => run[key]));
  const version = execFileSync(node, ["-p", "process.versions.node"], { encoding: "utf8" }).trim();
  const named = (figure: string): string => `Node ${version}: ${figure}`;
  const start = (figure: string, key: string): Figure =>
    ratio(named(figure), of(key), of("bare"), "start of a bare node", START_LIMIT);
  const idle = await bareMegabytes(node, env);
  return [
    start("start to the initialize answer", "initialized"),
    start("start to the tools/list answer", "listed"),
    ratio(named("idle memory"), of("megabytes"), idle, "an idle node", MEMORY_LIMIT, "MB"),
  ];
}

export default () =>
  withSandbox(async ({ env }) => {
    const figures = [];
    for (const node of new Set([userNode, process.execPath])) {
      figures.push(...(await onNode(node, env)));
    }
    return figures;
  });
