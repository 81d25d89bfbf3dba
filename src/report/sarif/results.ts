// Open findings and minor defects as SARIF results.

import type { Location, Region, Result } from "sarif";
import { comparable } from "../../answer/sameness.ts";
import { type Review } from "../../ledger/state.ts";
import { sha256 } from "../../text/hash.ts";
import { printable } from "../../text/printable.ts";
import { type Point, quotedCode } from "../points.ts";
import { findingMessage } from "./message.ts";
import { LEVELS, RULE_NAMES } from "./rules.ts";

const LAST_LINE = 2 ** 31 - 1;
const ABSOLUTE_PATH_OR_URL = /^(?:[\\/]|[a-z]:[\\/]|[a-z][\w+.-]*:\/\/)/i;

/** Null where the reviewer named nothing inside the root. A reader must not be sent elsewhere. */
function relativeUri(file: string | null): string | null {
  if (file === null || ABSOLUTE_PATH_OR_URL.test(file)) return null;
  const segments = file.split(/[\\/]/).filter((segment) => segment !== "" && segment !== ".");
  if (segments.length === 0 || segments.includes("..")) return null;
  return segments.map((segment) => encodeURIComponent(segment.toWellFormed())).join("/");
}

/** GitHub refuses a whole upload for one result that has no file or no valid line. */
function locationOf(finding: Point): Location {
  const { file, line } = finding;
  const isValidLine = line !== null && Number.isInteger(line) && line >= 1 && line <= LAST_LINE;
  const region: Region = { startLine: isValidLine ? line : 1 };
  const lines = quotedCode(finding).filter((each) => each.marked);
  if (isValidLine && lines.length > 0) {
    region.endLine = line + lines.length - 1;
    region.snippet = { text: printable(lines.map(({ text }) => text).join("\n")) };
  }
  const artifactLocation = { uri: relativeUri(file) ?? "no-file", uriBaseId: "%SRCROOT%" };
  return { physicalLocation: { artifactLocation, region } };
}

/** From the code, since lines move and another review words the same defect in another way. */
function codeHash(finding: Point): string {
  const code = quotedCode(finding).find((line) => line.marked || line.number === null)?.text;
  const identity = JSON.stringify([
    relativeUri(finding.file),
    code?.replaceAll(/\s+/g, "") || comparable(finding.title),
  ]);
  return sha256(identity).slice(0, 32);
}

export function resultsOf({ findings, minorDefects }: Review): Result[] {
  const seen = new Map<string, number>();
  const results = [...findings, ...minorDefects].flatMap((finding) => {
    // Closed findings count too, or closing one would hand its fingerprint to its neighbour.
    const identity = codeHash(finding);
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
      message: findingMessage(finding),
      locations: [locationOf(finding)],
      // GitHub reads only the first key.
      partialFingerprints: {
        primaryLocationLineHash: fingerprint,
        "clonstFinding/v1": fingerprint,
      },
      properties: { id, reviewer: printable(reviewer), anchored },
    };
  });
  return results.toSorted((one, other) => one.ruleIndex - other.ruleIndex);
}
