// The one comment that tells a whole review.

import { joined } from "../format.ts";
import { CAVEAT, headlineOf } from "../outcome.ts";
import type { Digest, LabelledText, PublicPoint } from "./digest.ts";
import { type Entry, fitSections, type Section } from "./fit.ts";
import { commentCode, commentLine, commentPassage } from "./text.ts";

export interface LineComment {
  url: string;
  /** False where another review wrote it, about the same code. */
  hasItsWords: boolean;
}

/** What the review itself does not know. */
export interface Setting {
  /** Null where the work was in no commit. */
  commit: string | null;
  /** By the id of the finding. */
  comments?: ReadonlyMap<string, LineComment>;
  /** Files of the pull request whose change the review did not cover. */
  uncovered?: readonly string[];
  /** The addresses of earlier reviews' comments, on which this review did not rule. */
  unsettled?: readonly string[];
}

/** GitHub takes 65,536 characters. The rest is left for the lines around the lists. */
const LIST_BYTES = 58_000;

const passageOrNone = (text: string): string | undefined =>
  text.trim() ? commentPassage(text) : undefined;

function pointEntry(point: PublicPoint, comment: LineComment | undefined): Entry {
  const facts = [`**${point.id}**`, point.severity];
  if (point.place) facts.push(commentCode(point.place));
  if (point.source.anchored === false) facts.push("quote not found");
  if (comment) facts.push(`[comment](${comment.url})`);
  const brief = `${joined(facts)}: ${commentLine(point.title)}`;
  if (point.status === "waived") return { brief, more: passageOrNone(point.ruling) };
  if (point.status !== "open" || comment?.hasItsWords) return { brief };
  return { brief, more: passageOrNone(point.detail) };
}

const quotedEntry = ({ label, text }: LabelledText): Entry => ({
  brief: `**${commentLine(label)}**`,
  more: passageOrNone(text),
});

function sectionsOf(digest: Digest, setting: Setting): Section[] {
  const { comments, uncovered = [], unsettled = [] } = setting;
  const points = (wanted: (point: PublicPoint) => boolean): Entry[] =>
    digest.points.filter(wanted).map((point) => pointEntry(point, comments?.get(point.id)));
  const withStatus = (...statuses: PublicPoint["status"][]): Entry[] =>
    points(({ status }) => statuses.includes(status));
  const files = [...digest.omitted, ...uncovered];
  return [
    { heading: "Open questions", entries: digest.questions.map(quotedEntry) },
    { heading: "What limits this verdict", entries: digest.cautions.map(quotedEntry) },
    {
      heading: "Open findings",
      entries: points(({ status, severity }) => status === "open" && severity !== "minor"),
    },
    {
      heading: "Minor defects, which do not block",
      entries: points(({ status, severity }) => status === "open" && severity === "minor"),
    },
    { heading: "Fixed", entries: withStatus("resolved", "fixed") },
    { heading: "Waived by the user", entries: withStatus("waived") },
    { heading: "Withdrawn or declined", entries: withStatus("withdrawn", "declined") },
    { heading: "What the reviewer could not verify", entries: digest.unchecked.map(quotedEntry) },
    {
      heading: "Not reviewed, or only in part",
      entries: files.map((file) => ({ brief: commentCode(file) })),
    },
    {
      heading: "Raised by an earlier review, and not ruled on by this one",
      entries: unsettled.map((url) => ({ brief: `[comment](${url})` })),
    },
  ];
}

export function summaryComment(digest: Digest, setting: Setting): string {
  const { outcome, round, reviewers } = digest;
  const facts = setting.commit ? [`Commit ${commentCode(setting.commit.slice(0, 10))}`] : [];
  if (round !== null) facts.push(`Round ${round}`);
  if (reviewers.length > 0) facts.push(`Reviewed by ${commentLine(reviewers.join(", "))}`);
  const blocks = [
    `### Clonst review: ${headlineOf(outcome)}`,
    commentLine(outcome.detail),
    joined(facts),
    ...fitSections(sectionsOf(digest, setting), LIST_BYTES),
    `_A model wrote this review. ${CAVEAT}_`,
  ];
  return `${blocks.join("\n\n")}\n`;
}
