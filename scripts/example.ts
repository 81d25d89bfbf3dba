// `npm start`: two rounds on the plan in examples/, in a Clonst home of their own.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { printable } from "../src/text/printable.ts";
import { approval, demand, objection } from "../test/support/answers.ts";
import { repositoryRoot, withSandbox } from "../test/support/sandbox.ts";
import { scriptCodex, startServer } from "../test/support/server.ts";

const GOAL =
  "Store prices as whole cents. No price may change, and a failed migration must be reversible.";
const plan = (round: number): string =>
  readFileSync(join(repositoryRoot, "examples", `plan-round-${round}.md`), "utf8");

const scriptedAnswers = () => [
  objection(
    [
      demand("Flooring loses a cent", {
        severity: "critical",
        quote: "FLOOR(price * 100)",
        detail: "19.99 * 100 is 1998.999…, so it is stored as 1998. Round instead.",
      }),
      demand("There is no way back", {
        quote: "Drop `price`.",
        detail:
          "The old prices are gone before the new release has run once. Check first, and drop later.",
      }),
    ],
    {},
    { critique: "Whole cents are the right design, but these steps would change prices for good." },
  ),
  approval(
    { F1: "resolved", F2: "resolved" },
    { critique: "Prices are rounded and checked, and every step can be undone." },
  ),
];

function print(result): void {
  if (result.status !== "ok") {
    throw new Error(`${result.message ?? result.status}\n${result.hint ?? ""}`);
  }
  const closed = result.findings
    .filter(({ status }) => status !== "open")
    .map(({ id, status }) => `${id} ${status}`);
  const questions = (result.questions ?? []).map(({ id, text }) => `${id}: ${text}`);
  const details = [result.critique, ...result.required_changes, ...closed, ...questions];
  console.log(`\nRound ${result.round}: ${result.consensus ? "consensus" : "changes needed"}`);
  for (const detail of details) console.log(printable(`  ${detail}`));
}

await withSandbox(async (sandbox) => {
  const loggedIn = spawnSync("codex login status", { shell: true }).status === 0;
  if (loggedIn) {
    console.log(
      "Reviewing the plan in examples/ with your Codex login. Two rounds spend a little of its quota.",
    );
  } else {
    console.log(
      "No Codex login was found, so the model is SCRIPTED: the real Codex CLI runs, and its answers were written beforehand.",
    );
    console.log("For a real review, run `codex login` and then `npm start` again.");
    await scriptCodex(sandbox, scriptedAnswers());
  }
  const CLONST_HOME = mkdtempSync(join(tmpdir(), "clonst-example-"));
  const { review } = await startServer({
    ...sandbox,
    env: { ...(loggedIn ? process.env : sandbox.env), CLONST_HOME },
  });
  const patient = { timeout: 1_500_000 };
  try {
    const first = await review({ content: plan(1), context: GOAL, wait_seconds: 1400 }, patient);
    print(first);
    // With nobody to ask, the example answers a real reviewer's question with the revised plan.
    const context = first.questions ? `${GOAL} The revised plan settles the open questions.` : GOAL;
    const changes_made = "Rounded the prices, added a check and a way back, and put off the drop.";
    const second = await review(
      { thread_id: first.thread_id, content: plan(2), context, changes_made, wait_seconds: 1400 },
      patient,
    );
    print(second);
    console.log(`\nReport: ${second.report_path}`);
  } catch (error) {
    console.error(printable(error.message));
    process.exitCode = 1;
  }
});
