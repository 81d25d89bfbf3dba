// A file can stay in the subject while its faulty lines leave the diff, because a newer base holds them.

import type { Finding } from "../../ledger/state.ts";
import type { Blobs } from "../../store/blobs.ts";
import type { SnapshotFile, Version } from "../snapshot.ts";

/** One file, as the last round showed it and as the next would. */
export interface FileInTwoRounds {
  previous: SnapshotFile;
  next: SnapshotFile;
}

interface ChangedLine {
  text: string;
  /** It is still added or removed, but the next diff would not say so. */
  isHidden: boolean;
}

/** Blank lines and bare brackets are everywhere, so they tell nothing about a change. */
const tellingLines = (text: string): string[] =>
  text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => /[\p{L}\p{N}]/u.test(line));

function countLines(version: Version | null, blobs: Blobs): Map<string, number> {
  const counts = new Map<string, number>();
  if (version === null || version.unfit) return counts;
  for (const line of tellingLines(blobs.get(version.blob))) {
    counts.set(line, (counts.get(line) ?? 0) + 1);
  }
  return counts;
}

/** The lines that the last round showed as added or removed. */
function changedLines({ previous, next }: FileInTwoRounds, blobs: Blobs): ChangedLine[] {
  const oldBase = countLines(previous.before, blobs);
  const reviewed = countLines(previous.after, blobs);
  const newBase = countLines(next.before, blobs);
  const revised = countLines(next.after, blobs);
  const lines: ChangedLine[] = [];
  for (const text of new Set([...oldBase.keys(), ...reviewed.keys()])) {
    const direction = (counts: Map<string, number>): number =>
      Math.sign((counts.get(text) ?? 0) - (oldBase.get(text) ?? 0));
    const change = direction(reviewed);
    if (change === 0) continue;
    lines.push({ text, isHidden: direction(newBase) === change && direction(revised) === change });
  }
  return lines;
}

function isQuotedBy({ quote }: Finding, { text }: ChangedLine): boolean {
  return tellingLines(quote ?? "").some((quoted) => text.includes(quoted));
}

/** Those of `findings` that are about a change which still stands, and which the new base hides. */
export function hiddenByBase(
  findings: readonly Finding[],
  file: FileInTwoRounds,
  { blobs, isRebased }: { blobs: Blobs; isRebased: boolean },
): Finding[] {
  const { previous, next } = file;
  if (findings.length === 0 || next.before === null) return [];
  if (next.before.hash === previous.before?.hash) return [];
  const changed = changedLines(file, blobs);
  return findings.filter((finding) => {
    const quoted = changed.filter((line) => isQuotedBy(finding, line));
    if (quoted.length > 0) return quoted.some(({ isHidden }) => isHidden);
    // It may be about any changed line. But after a rebase, others may just have written the same line.
    return !isRebased && changed.some(({ isHidden }) => isHidden);
  });
}
