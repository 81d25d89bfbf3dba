// From the changed lock files of a target to the summaries that stand for them.

import type { Collected } from "../../changes/collect.ts";
import { type Change, readChanges, type Side } from "../../changes/sides.ts";
import { isRegular } from "../../disk.ts";
import { formOf } from "../form.ts";
import type { Package } from "./package.ts";
import { readerFor } from "./readers.ts";
import type { LockSummary } from "./summary.ts";

/** The parsers would drop a field of this name without a word. */
const UNREADABLE_FIELD = "__proto__";

const isReadable = (side: Side | null): boolean =>
  side === null || (isRegular(side.mode) && side.text?.includes(UNREADABLE_FIELD) === false);

/** Null where a side cannot be parsed, or where no field differs. */
async function summaryOf({ path, before, after }: Change): Promise<LockSummary | null> {
  const loadReader = readerFor(path);
  if (!loadReader || !isReadable(before) || !isReadable(after)) return null;
  const reader = await loadReader();
  const { summarize } = await import("./summary.ts");
  const packagesIn = (side: Side | null): Package[] =>
    side?.text ? reader.readLock(side.text) : [];
  try {
    return summarize(packagesIn(before), packagesIn(after));
  } catch {
    return null;
  }
}

/** Each side keeps its hash. The later side holds the summary as its text. */
function asSummary(change: Change, { text, showsEveryField }: LockSummary): Change {
  const form = showsEveryField ? "lock_summary" : "partial_lock_summary";
  const holding = (side: Side | null, held: string): Side | null =>
    side && { ...side, form, text: held, size: Buffer.byteLength(held) };
  const before = holding(change.before, change.after ? "" : text);
  return { ...change, before, after: holding(change.after, text) };
}

/** A lock file that has no summary is not among them, and stays omitted. */
export async function summarizedLocks({ reader, locks }: Collected): Promise<Change[]> {
  const summarized: Change[] = [];
  for (const entry of locks.filter(({ path }) => readerFor(path))) {
    // A recalled text is redacted, which could hide a change or break the syntax.
    const [change] = await readChanges({ ...reader, recall: undefined }, [entry]);
    const summary = change && (await summaryOf(change));
    if (summary) summarized.push(asSummary(change, summary));
  }
  return summarized;
}

/** Counts as changed, and no longer as omitted, each lock file whose summary shows every changed field. */
export async function withCoverableLocks(collected: Collected): Promise<Collected> {
  const summarized = await summarizedLocks(collected);
  const coverable = summarized.filter((lock) => formOf(lock) === "lock_summary");
  const paths = new Set(coverable.map(({ path }) => path));
  return {
    ...collected,
    changes: [...collected.changes, ...coverable],
    locks: collected.locks.filter(({ path }) => !paths.has(path)),
    omitted: collected.omitted.filter(({ file }) => !paths.has(file)),
  };
}
