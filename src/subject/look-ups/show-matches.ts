// The reply to a search: each match with the lines around it, and more where there are few.

import { counted } from "../../text/counted.ts";
import { showPath } from "../paths.ts";
import { bytesOf, linesOf, numberedLine, plainReply, type Reply, rowsThatFit } from "./reply.ts";
import { type FileMatches, MOST_MATCHING_FILES, type Search } from "./search.ts";
import { titleOf } from "./show-file.ts";

const LONGEST_LINE = 240;
const MOST_SHOWN_MATCHES = 60;
/** The lines before and after a match. A definition's body follows it, so more lines come after. */
const CONTEXTS = [
  { mostMatches: 2, before: 8, after: 24 },
  { mostMatches: 5, before: 5, after: 12 },
  { mostMatches: 12, before: 3, after: 5 },
  { mostMatches: 30, before: 1, after: 2 },
];
const NO_CONTEXT = { before: 0, after: 0 };

type Context = typeof NO_CONTEXT;

const countMatches = (found: readonly FileMatches[]): number =>
  found.reduce((sum, { lines }) => sum + lines.length, 0);

const splitFiles = new WeakMap<object, string[]>();

function excerpt({ file, lines }: FileMatches, wanted: string, context: Context): string {
  const all = splitFiles.get(file) ?? linesOf(file.text);
  splitFiles.set(file, all);
  const wantedLines = wanted.split("\n");
  const rows = [`--- ${titleOf(file)}`];
  let reached = 0;
  for (const line of lines) {
    const first = Math.max(reached + 1, line - context.before);
    const last = Math.min(all.length, line + wantedLines.length - 1 + context.after);
    if (reached > 0 && first > reached + 1 && context.after > 0) rows.push("…");
    for (let number = first; number <= last; number++) {
      rows.push(numberedLine(number, all[number - 1] ?? "", LONGEST_LINE, wantedLines[0]));
    }
    reached = Math.max(reached, last);
  }
  return `${rows.join("\n")}\n`;
}

/**
 * Takes `count` matches from the files in turn, so that one file with many does not push the others
 * out.
 */
function takeEvenly(found: readonly FileMatches[], count: number): FileMatches[] {
  const taken = found.map(({ file }): FileMatches => ({ file, lines: [] }));
  let left = count;
  for (let turn = 0; turn < count; turn++) {
    for (const [at, { lines }] of found.entries()) {
      const line = lines[turn];
      if (line === undefined || left === 0) continue;
      taken[at]?.lines.push(line);
      left--;
    }
  }
  return taken;
}

/** Names the files with matches that `taken` leaves out, as far as `room` allows. */
function cutNote(found: readonly FileMatches[], taken: FileMatches[], room: number): string {
  const rows = found.flatMap(({ file, lines }, at) => {
    const hidden = lines.length - (taken[at]?.lines.length ?? 0);
    return hidden === 0 ? [] : `- ${showPath(file.name)}: ${hidden}`;
  });
  const hiddenCount = counted(countMatches(found) - countMatches(taken), "match", "matches");
  const opening = `Not shown: ${hiddenCount} in ${counted(rows.length, "file")}. Search again with \`file\` set to see them.`;
  return rows.length === 0 ? "" : rowsThatFit([opening, ...rows], room).join("");
}

export function matchesReply(title: string, { text, found }: Search): Reply {
  if (found.length === 0) return plainReply(`${title}: no match`);
  const total = countMatches(found);
  const stopped = found.length >= MOST_MATCHING_FILES;
  const counts = `${counted(total, "match", "matches")} in ${counted(found.length, "file")}`;
  const summary = `${title}: ${stopped ? "at least " : ""}${counts}`;
  const stopNote = stopped
    ? `The search stopped at ${found.length} files. For others, set \`file\` to a folder or search for a longer text.\n`
    : "";
  const excerpts = (matches: readonly FileMatches[], context: Context): string =>
    matches.map((one) => excerpt(one, text, context)).join("");

  return (room) => {
    for (const context of CONTEXTS.filter(({ mostMatches }) => total <= mostMatches)) {
      const body = excerpts(found, context) + stopNote;
      if (bytesOf(body) <= room) return { summary, body, shown: found.map(({ file }) => file) };
    }
    for (let count = Math.min(total, MOST_SHOWN_MATCHES); ; count = Math.floor(count * 0.8)) {
      const taken = takeEvenly(found, count);
      const showing = taken.filter(({ lines }) => lines.length > 0);
      const body = excerpts(showing, NO_CONTEXT) + cutNote(found, taken, room / 3) + stopNote;
      if (bytesOf(body) <= room || count === 0) {
        return { summary, body, shown: showing.map(({ file }) => file) };
      }
    }
  };
}
