import type { Invocation, Location, Log, Message, ReportingDescriptor, Result, Run } from "sarif";
import { comparable } from "../answer/sameness.ts";
import { wordsOf } from "../answer/schema.ts";
import { SEVERITIES } from "../api/vocabulary.ts";
import { hasConsensus } from "../ledger/next-step.ts";
import { openFindings, openQuestions, type Review, standingAnswers } from "../ledger/state.ts";
import { sha256 } from "../text/hash.ts";
import { printable } from "../text/printable.ts";
import { VERSION } from "../version.ts";
import type { Point } from "./ledger.ts";
import { codeOf } from "./ledger.ts";
import { block, inline, quoted } from "./markdown-text.ts";
import { CAVEAT, hasUnansweredWork, outcomeOf } from "./outcome.ts";
import { cautionsOf } from "./overview.ts";

const LEVELS = { critical: "error", major: "warning", minor: "note" } as const;
const RULE_NAMES = [...SEVERITIES, "minor"] as const;

const LAST_LINE = 2 ** 31 - 1;

const FINDING_RULES = SEVERITIES.map((severity): ReportingDescriptor => ({
  id: `clonst/${severity}`,
  shortDescription: { text: `A ${severity} finding of a model's review` },
  fullDescription: {
    text: `A reviewing model requires this change, and rates the defect as ${severity}.`,
  },
  help: {
    text: "Check the finding, since a model can be wrong. Then fix it, reject it with a reason, or waive it.",
  },
  defaultConfiguration: { level: LEVELS[severity] },
}));

const MINOR_RULE: ReportingDescriptor = {
  id: "clonst/minor",
  shortDescription: { text: "A minor defect that a model's review noted" },
  fullDescription: { text: "A reviewing model sees a real but small bug. It does not block." },
  help: { text: "Check it, since a model can be wrong. Then fix it or leave it." },
  defaultConfiguration: { level: LEVELS.minor },
};

/** SARIF reads `{0}` as a placeholder. Other braces stay single, since reviewdog would show them doubled. */
const withoutPlaceholders = (text: string): string => text.replaceAll(/\{\d+\}/g, "{$&}");

/** SARIF reads `[text](target)` as a link, in plain text too. Backslashes matter only before a bracket. */
const withoutLinks = (text: string): string =>
  text.replaceAll(/\\*[[\]]|\\+/g, (run) =>
    run.endsWith("\\") ? run : run.replaceAll(/./g, "\\$&"),
  );

const plainMessage = (text: string): Message => ({
  text: withoutPlaceholders(withoutLinks(printable(text))),
});

function messageOf(finding: Point): Message {
  const { id, reviewer, anchored, title, detail } = finding;
  const source = `${id}, raised by ${reviewer}${anchored === false ? "; its quote was not found" : ""}`;
  // reviewdog posts this one as a comment.
  const markdown = `${quoted(block([title, detail].filter(Boolean).join("\n\n")))}\n\n${inline(source)}`;
  return {
    ...plainMessage(`${wordsOf(finding)} (${source})`),
    markdown: withoutPlaceholders(markdown),
  };
}

/** Null where the reviewer named nothing inside the root: a consumer must not be sent anywhere else. */
function relativeUri(file: string | null): string | null {
  if (file === null || /^(?:[\\/]|[a-z]:[\\/]|[a-z][\w+.-]*:\/\/)/i.test(file)) return null;
  const segments = file.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".");
  if (segments.length === 0 || segments.includes("..")) return null;
  return segments.map((segment) => encodeURIComponent(segment.toWellFormed())).join("/");
}

/** GitHub refuses a whole upload for one result that has no file or no valid line. */
function locationOf(finding: Point): Location {
  const { file, line } = finding;
  const known = line !== null && Number.isInteger(line) && line >= 1 && line <= LAST_LINE;
  const lines = codeOf(finding).filter((each) => each.quoted);
  const startLine = known ? line : 1;
  const snippet = { text: printable(lines.map(({ text }) => text).join("\n")) };
  return {
    physicalLocation: {
      artifactLocation: { uri: relativeUri(file) ?? "no-file", uriBaseId: "%SRCROOT%" },
      region: {
        startLine,
        ...(known && lines.length > 0 && { endLine: startLine + lines.length - 1, snippet }),
      },
    },
  };
}

/** From the code, since lines move and another review words the same defect in another way. */
function identityOf(finding: Point): string {
  const code = codeOf(finding).find((line) => line.quoted || line.number === null)?.text;
  const identity = JSON.stringify([
    relativeUri(finding.file),
    code?.replaceAll(/\s+/g, "") || comparable(finding.title),
  ]);
  return sha256(identity).slice(0, 32);
}

function resultsOf({ findings, minorDefects }: Review): Result[] {
  const seen = new Map<string, number>();
  return [...findings, ...minorDefects].flatMap((finding) => {
    // Closed findings are counted too, so that closing one does not hand its fingerprint to its neighbour.
    const identity = identityOf(finding);
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    const fingerprint = `${identity}:${seen.get(identity)}`;
    const { id, status, reviewer, anchored } = finding;
    const severity = "severity" in finding ? finding.severity : "minor";
    // GitHub closes the alerts that an upload lacks, but would keep a suppressed result open.
    if (status !== "open") return [];
    return {
      ruleId: `clonst/${severity}`,
      ruleIndex: RULE_NAMES.indexOf(severity),
      level: LEVELS[severity],
      message: messageOf(finding),
      locations: [locationOf(finding)],
      // GitHub reads only the first key.
      partialFingerprints: {
        primaryLocationLineHash: fingerprint,
        "clonstFinding/v1": fingerprint,
      },
      properties: { id, reviewer: printable(reviewer), anchored },
    };
  });
}

/** An empty list of results must not pass for an approval where the review did not run to its end. */
function invocationOf(review: Review): Invocation {
  const round = review.rounds.at(-1);
  const whole = round?.absent.length === 0 && standingAnswers(round).every(({ inFull }) => inFull);
  const remarks = [
    ...(review.failure
      ? [`The latest attempt failed (${review.failure.kind}): ${review.failure.message}`]
      : []),
    ...cautionsOf(review).map(({ label, texts }) => `${label}: ${texts.join("\n")}`),
    ...openQuestions(review).map(({ id, text }) => `${id} awaits the user: ${text}`),
  ];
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
    rules: [...FINDING_RULES, MINOR_RULE],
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
