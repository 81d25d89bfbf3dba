// `clonst stats` and a filtered `clonst list`, on a home with 10,000 reviews of two rounds each.

import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { reportRig } from "../test/report/rig.ts";
import { approval, demand, objection } from "../test/support/answers.ts";
import { builtProgram } from "../test/support/sandbox.ts";
import { type Figure, medians, timed, userNode } from "./measure.ts";

const REVIEWS = 10_000;
const LIMIT_MS = 2000;

async function fillHome({ sandbox, round }): Promise<void> {
  sandbox.commit();
  sandbox.write({ "pay.js": "pay(amount * 2);\n" });
  const doubled = demand("The payment is doubled", { severity: "critical", quote: "amount * 2" });
  await round(objection([doubled, "No test covers it"]));
  sandbox.write({ "pay.js": "pay(amount);\n" });
  const { stdout } = await round(approval({ F1: "resolved", F2: "withdrawn" }), "--format", "json");
  const { thread_id, session_log } = JSON.parse(stdout);
  const journal = readFileSync(session_log, "utf8");
  const raw = join(sandbox.clonstHome, "logs", "raw");
  for (let count = 1; count < REVIEWS; count++) {
    const id = randomUUID();
    // A review that has findings and lacks its snapshots is read anew at every call.
    symlinkSync(join(raw, thread_id), join(raw, id));
    writeFileSync(
      join(sandbox.clonstHome, "logs", `${id}.jsonl`),
      journal.replaceAll(thread_id, id),
    );
  }
}

const figure = (name: string, value: number, limit: number | null): Figure => ({
  name: `10,000 past reviews: ${name}`,
  value,
  unit: "ms",
  baseline: null,
  baselineName: "",
  limit,
});

export default async function (): Promise<Figure[]> {
  let cleanUp;
  const rig = reportRig({ after: (given) => (cleanUp = given) });
  const { project: cwd, env } = rig.sandbox;
  const run = (expected: RegExp, ...args: string[]) =>
    timed(() => {
      const output = execFileSync(userNode, [builtProgram, ...args], {
        cwd,
        env,
        encoding: "utf8",
      });
      if (!expected.test(output)) throw new Error(output);
    });
  try {
    await fillHome(rig);
    const first = await run(/^10,000 reviews/, "stats");
    const [all, filtered, list] = await medians(
      3,
      () => run(/^10,000 reviews/, "stats"),
      () => run(/^10,000 reviews/, "stats", "--project", "--since", "30d"),
      () => run(/no review/, "list", "--state", "failed", "--format", "text"),
    );
    return [
      figure("`clonst stats`, the first run", first, null),
      figure("`clonst stats`", all, LIMIT_MS),
      figure("`clonst stats --project --since 30d`", filtered, LIMIT_MS),
      figure("`clonst list --state failed`", list, null),
    ];
  } finally {
    await cleanUp();
  }
}
