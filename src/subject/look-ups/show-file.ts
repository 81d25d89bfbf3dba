// The reply to a request for a file's lines, or for what a folder holds.

import { counted } from "../../text/counted.ts";
import { showPath } from "../paths.ts";
import type { NamedFiles } from "./named-place.ts";
import type { ReadableFiles, ReadFile } from "./readable-files.ts";
import { linesOf, numberedLine, plainReply, type Reply, rowsThatFit } from "./reply.ts";

export interface LineRange {
  from: number | null;
  to: number | null;
}

const LONGEST_LINE = 1000;
const ROOM_FOR_CUT_NOTE = 100;

export const titleOf = ({ name, note }: ReadFile): string =>
  note === null ? showPath(name) : `${showPath(name)} (${note})`;

/** Takes a range that is reversed, starts at 0 or has fractions as it was most likely meant. */
function orderedRange({ from, to }: LineRange): { first: number; last: number } {
  const start = Math.max(1, Math.floor(from ?? 1));
  const end = to === null || to < 1 ? Infinity : Math.ceil(to);
  return { first: Math.min(start, end), last: Math.max(start, end) };
}

export function fileReply(file: ReadFile, range: LineRange): Reply {
  const lines = linesOf(file.text);
  const { first, last: lastWanted } = orderedRange(range);
  const last = Math.min(lastWanted, lines.length);
  if (lines.length === 0) return plainReply(`${titleOf(file)}: empty`);
  if (first > last) {
    return plainReply(`${titleOf(file)}: has only ${counted(lines.length, "line")}`);
  }
  function* rows(): Generator<string> {
    for (let number = first; number <= last; number++) {
      yield numberedLine(number, lines[number - 1] ?? "", LONGEST_LINE);
    }
  }
  return (room) => {
    const whole = rowsThatFit(rows(), room);
    const isCut = first + whole.length <= last;
    const fitting = isCut ? rowsThatFit(rows(), room - ROOM_FOR_CUT_NOTE) : whole;
    const next = first + fitting.length;
    const cutNote = isCut
      ? `Cut for lack of room. For the rest, ask from ${next} to ${last}.\n`
      : "";
    const part = next > first ? `lines ${first}-${next - 1}` : "none";
    return {
      summary: `${titleOf(file)}: ${part} of ${lines.length}`,
      body: fitting.join("") + cutNote,
      shown: next > first ? [file] : [],
    };
  };
}

const MOST_LISTED = 200;

/** In a folder's list, a file further down stands for the folder that leads to it. */
function entryFor(name: string, place: NamedFiles): string {
  const slash = place.kind === "folder" ? name.indexOf("/", place.name.length + 1) : -1;
  return showPath(slash === -1 ? name : name.slice(0, slash + 1));
}

export function folderReply(title: string, place: NamedFiles, files: ReadableFiles): Reply {
  const entries = new Set<string>();
  const isNew = (name: string): boolean => !entries.has(entryFor(name, place));
  for (const name of files.names(place.includes, isNew)) {
    entries.add(entryFor(name, place));
    if (entries.size > MOST_LISTED) break;
  }
  return (room) => {
    const listed = [...entries].slice(0, MOST_LISTED).map((entry) => `- ${entry}`);
    const fitting = rowsThatFit(listed, room - ROOM_FOR_CUT_NOTE);
    const isCut = fitting.length < entries.size;
    const cutNote = isCut
      ? "The list is cut. Ask for a folder in it, or for a pattern such as src/pay*.\n"
      : "";
    return {
      summary: `${title}: ${isCut ? "the first " : ""}${counted(fitting.length, "entry", "entries")}`,
      body: fitting.join("") + cutNote,
      shown: [],
    };
  };
}
