// Answers one turn of a reviewer's requests to see code.

import { LOOK_UP_LIMITS, type LookUp } from "../../api/look-up.ts";
import { sha256 } from "../../text/hash.ts";
import { listSome } from "../../text/list.ts";
import { printableLine } from "../../text/printable.ts";
import { showPath } from "../paths.ts";
import { redact } from "../secrets/redact.ts";
import { findPlace, linesInName, type NamedPlace } from "./named-place.ts";
import { ReadableFiles } from "./readable-files.ts";
import { bytesOf, plainReply, type Reply, writeInFairShares, type Written } from "./reply.ts";
import type { LookUpScope } from "./scope.ts";
import { runSearches, type Search } from "./search.ts";
import { fileReply, folderReply } from "./show-file.ts";
import { matchesReply } from "./show-matches.ts";

export type { LookUpScope };

export interface LookUpResults {
  /** For the reviewer: every request with its result, denied, decoded and redacted. */
  text: string;
  /** One short line for each request, for progress and reports. */
  summaries: string[];
  /** Each file of which text was shown, by its path from the snapshot's root. Pasted text counts as one. */
  files: string[];
  /** A hash of each such file that is not in the subject, by its path. */
  outside: Record<string, string>;
  /** For the user. */
  warnings: string[];
}

/**
 * All searches of a turn run together, so a search gets its reply later than the other requests.
 */
type Planned = { reply: Reply } | { title: string; search: Search };

const LONGEST_ECHO = 120;
const LONGEST_PATH = 1000;
// One wording for every cause, so that a refusal does not tell whether the file exists.
const NOT_AVAILABLE =
  "It does not exist, or it cannot be looked up: a secret, excluded, ignored by git, binary, over 2 MB, behind a link or outside the project.";
const PACKAGE_ADVICE =
  "Of an installed package, ask for one source file at a time. Begin with node_modules/NAME/package.json or site-packages/NAME/__init__.py.";
const NO_MATCH_ADVICE =
  "A search is for exact text, in its letter case, and takes no patterns. It skips what is secret, excluded, ignored by git, binary or over 2 MB.";

const shortened = (text: string): string =>
  text.length > LONGEST_ECHO ? `${text.slice(0, LONGEST_ECHO)}…` : text;

function placeTitle({ kind, name }: NamedPlace): string {
  return showPath(shortened(kind === "folder" ? `${name || "."}/` : name));
}

function notAvailable(title: string, near: readonly string[] = []): Planned {
  const suggestions = near.map((name) => `Did you mean ${showPath(name)}?`);
  if (/node_modules|site-packages/.test(title)) suggestions.push(PACKAGE_ADVICE);
  return { reply: plainReply(`${title}: not available`, NOT_AVAILABLE, ...suggestions) };
}

function planSearch(text: string, place: NamedPlace): Planned {
  const quoted = JSON.stringify(shortened(text));
  const title = place.name === "" ? quoted : `${quoted} in ${placeTitle(place)}`;
  if (place.kind === "unknown") return notAvailable(title, place.near);
  const file = place.kind === "file" ? place.name : null;
  const includes = place.kind === "file" ? (): boolean => true : place.includes;
  return { title, search: { text: text.replaceAll("\r\n", "\n"), includes, file, found: [] } };
}

async function plan(request: LookUp, files: ReadableFiles): Promise<Planned> {
  const written = request.file?.slice(0, LONGEST_PATH) ?? "";
  const text = request.search?.trim() ? request.search : null;
  if (text === null && written.trim() === "") {
    const advice = "Give `search`, the exact text to find, or `file`, the path to read.";
    return { reply: plainReply("An empty request: nothing to look up", advice) };
  }
  const place = await findPlace(written, files);
  if (text !== null) return planSearch(text, place);

  const title = placeTitle(place);
  if (place.kind === "unknown") return notAvailable(title, place.near);
  if (place.kind !== "file") return { reply: folderReply(title, place, files) };
  const file = await files.readOne(place.name);
  if (file === null) return notAvailable(title);
  const hasRange = request.from !== null || request.to !== null;
  return { reply: fileReply(file, hasRange ? request : (linesInName(written) ?? request)) };
}

const covers = ({ file, includes }: Search, name: string): boolean =>
  file === null ? includes(name) : file === name;

function notesOnTurn(asked: number, searches: readonly Search[], files: ReadableFiles): string {
  const notes: string[] = [];
  if (files.problem !== null) {
    notes.push("The project could not be read, so only the subject's own files were looked at.");
  } else if (files.project === null) {
    notes.push("The project is closed, so only the subject's own files were looked at.");
  }
  if (asked > LOOK_UP_LIMITS.requests) {
    notes.push(`Only the first ${LOOK_UP_LIMITS.requests} of ${asked} requests were answered.`);
  }
  if (searches.some(({ found }) => found.length === 0)) notes.push(NO_MATCH_ADVICE);
  const isSearched = (name: string): boolean => searches.some((search) => covers(search, name));
  const summarised = files.lockSummaries().filter(isSearched);
  if (summarised.length > 0) {
    const names = listSome(summarised.map(showPath));
    notes.push(`Of ${names}, only the summary of the change was searched, and not the file.`);
  }
  return notes.map((note) => `${note}\n`).join("");
}

// Every line from a file begins with its number, so none can pass for a heading.
const headingOf = ({ summary }: Written, at: number): string => `\n[${at + 1}] ${summary}\n`;

/** A bad request never throws: its reply says what was wrong. */
export async function answerLookUps(
  requests: readonly LookUp[],
  scope: LookUpScope,
): Promise<LookUpResults> {
  const files = await ReadableFiles.open(scope);
  const planned: Planned[] = [];
  for (const request of requests.slice(0, LOOK_UP_LIMITS.requests)) {
    planned.push(await plan(request, files));
  }
  const searches = planned.flatMap((one) => ("search" in one ? one.search : []));
  await runSearches(searches, files, scope);

  const replies = planned.map((one) =>
    "search" in one ? matchesReply(one.title, one.search) : one.reply,
  );
  const notes = notesOnTurn(requests.length, searches, files);
  const headings = replies.map((reply, at) => headingOf(reply(LOOK_UP_LIMITS.bytes), at));
  const room = LOOK_UP_LIMITS.bytes - bytesOf(notes + headings.join(""));
  const written = writeInFairShares(replies, room);
  for (const one of written) {
    // A summary repeats the reviewer's words, and goes into reports.
    one.summary = printableLine((await redact(one.summary, "a look-up", scope.config)).text);
  }

  const shown = written.flatMap((one) => one.shown);
  const outside = [...new Set(shown)].filter(({ name }) => !files.isInSubject(name));
  const warnings = shown.flatMap((file) => file.warnings);
  if (files.problem !== null) {
    warnings.push(`The reviewer could look up only the subject's own files. ${files.problem}`);
  }
  return {
    text: (notes + written.map((one, at) => headingOf(one, at) + one.body).join("")).trimStart(),
    summaries: written.map(({ summary }) => summary),
    files: [...new Set(shown.map(({ name }) => name))],
    outside: Object.fromEntries(outside.map(({ name, text }) => [name, sha256(text)])),
    warnings: [...new Set(warnings)],
  };
}
