import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "../src/settings/load.ts";
import { findHome } from "../src/store/home.ts";
import { play } from "./author.ts";
import { agreeOnOptions } from "./options.ts";
import { rowLine, scoreText } from "./print.ts";
import { type Row, rowOf, score } from "./score.ts";
import { startServer } from "./server.ts";
import { createWorkspace } from "./workspace.ts";

// After one of these, every further case would fail the same way.
const FINAL = ["invalid_input", "cli_not_found", "not_logged_in", "quota_exhausted"];

const { config, warnings } = loadConfig(findHome());
for (const warning of warnings) console.error(warning);
const { reviewers, cases, json } = await agreeOnOptions(config);

// The reviewer may see this path, so it does not say that this is an evaluation.
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "work-")));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

const server = await startServer(join(scratch, "home"), config);
const rows: Row[] = [];
let interrupted = false;
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => {
    interrupted = true;
    void server.close();
  });
}
try {
  for (const sample of cases) {
    const row = rowOf(
      sample,
      await play(sample, createWorkspace(sample, scratch), server.review, reviewers),
    );
    rows.push(row);
    console.error(rowLine(row));
    if (row.failure && FINAL.includes(row.failure.kind)) break;
  }
} catch (error) {
  // The cases that were paid for are still scored.
  console.error(interrupted ? "Interrupted." : error);
} finally {
  await server.close();
}

const total = score(rows);
const notRun = cases.slice(rows.length).map(({ name }) => name);
if (notRun.length > 0) console.error(`Stopped with ${notRun.length} case(s) not run.`);
console.log(
  json
    ? JSON.stringify({ reviewers, score: total, cases: rows, not_run: notRun }, null, 2)
    : `\n${scoreText(reviewers, total)}`,
);
if (rows.some(({ failure }) => failure?.kind === "invalid_input")) process.exitCode = 2;
else if (total.failed.count > 0 || notRun.length > 0) process.exitCode = 3;
