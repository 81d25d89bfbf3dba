import type { Invocation, Log, Run } from "sarif";
import { hasConsensus } from "../ledger/next-step.ts";
import {
  type Answer,
  openFindings,
  openQuestions,
  type Review,
  standingAnswers,
} from "../ledger/state.ts";
import { printable } from "../text/printable.ts";
import { VERSION } from "../version.ts";
import { CAVEAT, hasUnansweredWork, outcomeOf } from "./outcome.ts";
import { cautionsOf, LEFT_OUT } from "./overview.ts";
import { passage } from "./passage.ts";
import { FAILURES } from "./plain-words.ts";
import { leftOutFiles, withNote } from "./reviewed.ts";
import { plainMessage } from "./sarif/message.ts";
import { resultsOf } from "./sarif/results.ts";
import { RULES } from "./sarif/rules.ts";

/** GitHub drops all results of an unsuccessful run. A reviewer that names what blocked it did run. */
const hasRun = ({ inFull, reading }: Answer): boolean =>
  inFull || (reading.blocked_by !== null && reading.defect === null);

/** Says whether the review ran to its end, so that no results do not pass for an approval. */
function invocationOf(review: Review): Invocation {
  const round = review.rounds.at(-1);
  const whole = round?.absent.length === 0 && standingAnswers(round).every(hasRun);
  const remarks: string[] = [];
  const { failure } = review;
  if (failure) {
    remarks.push(`The latest attempt failed (${FAILURES[failure.kind]}): ${failure.message}`);
  }
  const leftOut = passage(LEFT_OUT, leftOutFiles(review).map(withNote));
  for (const { label, texts } of [...cautionsOf(review), ...leftOut]) {
    remarks.push(`${label}: ${texts.join("\n")}`);
  }
  for (const { id, text } of openQuestions(review)) remarks.push(`${id} awaits the user: ${text}`);
  return {
    executionSuccessful: whole && !hasUnansweredWork(review),
    toolExecutionNotifications: remarks.map((text) => ({
      level: "warning",
      message: plainMessage(text),
    })),
  };
}

function logOf(run: Omit<Run, "tool">): string {
  const driver = {
    name: "Clonst",
    version: VERSION,
    fullDescription: { text: CAVEAT },
    rules: RULES,
  };
  const log: Log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, ...run }],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

export function renderSarif(review: Review): string {
  const open = openFindings(review);
  const closedFindings = review.findings
    .filter((finding) => !open.includes(finding))
    .map(({ id, status, title }) => ({ id, status, title: printable(title) }));
  return logOf({
    invocations: [invocationOf(review)],
    results: resultsOf(review),
    properties: {
      threadId: review.threadId,
      outcome: outcomeOf(review).title,
      consensus: hasConsensus(review) && !hasUnansweredWork(review),
      closedFindings,
    },
  });
}

/** A step that uploads SARIF needs a valid file even where nothing was reviewed. */
export const renderEmptySarif = (): string => logOf({ results: [] });
