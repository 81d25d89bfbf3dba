// What a project already says about a change: its conventions, and its commit messages.

import { posix } from "node:path";
import type { Config } from "../../settings/schema.ts";
import { counted } from "../../text/counted.ts";
import { tryGit } from "../git/command.ts";
import { listEntries } from "../git/entries.ts";
import { openRepository } from "../git/repository.ts";
import { foldersTo, pathWithin, showPath } from "../paths.ts";
import { joinSections, type Section } from "../render/sections.ts";
import { redact } from "../secrets/redact.ts";
import type { Snapshot } from "../snapshot.ts";
import { ReadableFiles, type ReadFile } from "./readable-files.ts";
import { bytesOf, linesOf, type Reply, rowsThatFit, writeInFairShares } from "./reply.ts";
import type { LookUpScope } from "./scope.ts";

const CONVENTION_FILES = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md"];
const MOST_CONVENTION_FILES = 8;
const CONVENTION_BYTES = 4000;
const MOST_COMMITS = 30;
const MESSAGE_BYTES = 6000;

/** From the root down to each changed file, the outer folders first. */
function foldersThatApply(snapshot: Snapshot, { root, project }: ReadableFiles): string[] {
  const projectFolder = (root && project && pathWithin(root, project)) || "";
  const changed = snapshot.files.flatMap(({ path }) => foldersTo(path));
  const folders = [...new Set(["", projectFolder, ...changed])];
  return folders.sort((one, other) => foldersTo(one).length - foldersTo(other).length);
}

/** All that a pull request changes, also outside the target's paths. Empty for any other subject. */
async function writtenByStranger({ source }: Snapshot): Promise<Set<string>> {
  if (!source?.origin.pull) return new Set();
  const { root, base, pull } = source.origin;
  const entries = await listEntries(await openRepository(root), "pr", { base, tip: pull.head });
  return new Set(entries.map(({ path }) => path));
}

/** The first lines of `text` that fit. */
function opening(text: string): Reply {
  return (room) => ({ summary: "", body: rowsThatFit(linesOf(text), room).join(""), shown: [] });
}

function conventionSection(file: ReadFile, body: string): Section {
  const shownLines = linesOf(body).length;
  const allLines = linesOf(file.text).length;
  const note =
    shownLines === allLines
      ? "whole text"
      : `the first ${shownLines} of ${allLines} lines; the rest can be looked up`;
  return { name: showPath(file.name), notes: [note], body };
}

/**
 * The beginnings of the `CLAUDE.md` and `AGENTS.md` files that apply. "" where there is none, or
 * the project is closed.
 */
export async function conventionsFor(scope: LookUpScope): Promise<string> {
  if (scope.projectPath === null) return "";
  const files = await ReadableFiles.open(scope);
  const names = foldersThatApply(scope.snapshot, files).flatMap((folder) =>
    CONVENTION_FILES.map((name) => posix.join(folder, name)),
  );
  // The author of a pull request must not set the conventions that it is judged by.
  const untrusted = await writtenByStranger(scope.snapshot);
  const trusted = [...new Set(names)].filter((name) => !untrusted.has(name));
  const found: ReadFile[] = [];
  for await (const file of files.read(trusted)) {
    const isCopy = found.some(({ text }) => text === file.text);
    const isGone = file.note !== null;
    if (!isCopy && !isGone && file.text.trim() !== "") found.push(file);
  }
  if (found.length === 0) return "";
  const sent = found.slice(0, MOST_CONVENTION_FILES);
  const openings = writeInFairShares(
    sent.map(({ text }) => opening(text)),
    CONVENTION_BYTES,
  );
  const sections = sent.map((file, at) => conventionSection(file, openings[at]?.body ?? ""));
  const unsent = found.length - sent.length;
  const introduction = unsent > 0 ? `Deeper folders hold ${counted(unsent, "more file")}.` : "";
  return joinSections(introduction, sections);
}

/** The newest first, and one more than is shown. */
async function messagesUnderReview({ source }: Snapshot): Promise<string[]> {
  if (!source) return [];
  const tip = source.target.scope === "branch" ? "HEAD" : source.tip;
  if (tip === null) return [];
  const { root, base } = source.origin;
  // `git log` could start the program that the repository names for checking signatures. `rev-list`
  // cannot.
  const { ok, stdout } = await tryGit({ root }, [
    "rev-list",
    `--max-count=${MOST_COMMITS + 1}`,
    "--encoding=UTF-8",
    "--format=%B%x00",
    base === null ? tip : `${base}..${tip}`,
    "--",
  ]);
  if (!ok) return [];
  const records = stdout.toString().split("\0");
  const messages = records.map((record) => record.replace(/^\n?commit \w+\n/, "").trim());
  return messages.filter((message) => message !== "");
}

/**
 * The messages of the commits under review, the oldest first. "" where the target has no commits.
 */
export async function commitMessagesFor(snapshot: Snapshot, config: Config): Promise<string> {
  const newestFirst = await messagesUnderReview(snapshot);
  const messages: string[] = [];
  for (const message of newestFirst.slice(0, MOST_COMMITS).toReversed()) {
    messages.push((await redact(message, "a commit message", config)).text);
  }
  const openings = writeInFairShares(messages.map(opening), MESSAGE_BYTES);
  const shown = messages.map((message, at) => {
    const body = openings[at]?.body.trimEnd() || message.slice(0, MESSAGE_BYTES / MOST_COMMITS);
    return bytesOf(body) < bytesOf(message) ? `${body} […]` : body;
  });
  if (newestFirst.length > MOST_COMMITS) shown.unshift("[Earlier commits are left out.]");
  return shown.join("\n\n---\n\n");
}
