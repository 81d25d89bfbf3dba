// CLONST.md: the project's own checks.

import { join, posix } from "node:path";
import type { Config } from "../settings/schema.ts";
import { decodeText, withLineFeeds } from "../text/decode.ts";
import type { Collected } from "./changes/collect.ts";
import { readChanges } from "./changes/sides.ts";
import { namesIn } from "./changes/walk.ts";
import { contentHash, isRegular, readDisk } from "./disk.ts";
import { forbiddenUnder } from "./omissions.ts";
import { foldersTo, isLinkFree, pathWithin, realPathOrNull, showPath } from "./paths.ts";
import type { Rule } from "./snapshot.ts";
import type { Texts } from "./texts.ts";

interface Found {
  path: string;
  hash: string;
  /** Null where it cannot be read as text. */
  text: string | null;
  before_change: boolean;
}

const LARGEST_RULE_FILE = 64_000;
const ALL_RULE_FILES = 192_000;

const isRuleFile = (path: string): boolean => posix.basename(path).toLowerCase() === "clonst.md";

export async function collectRules(
  {
    collected,
    projectPath,
    config,
  }: { collected: Collected | null; projectPath: string | null; config: Config },
  texts: Texts,
): Promise<Rule[]> {
  const project = projectPath && realPathOrNull(projectPath);
  const inRoot = project && collected ? pathWithin(collected.reader.root, project) : null;
  const found = [
    ...(project && inRoot === null ? onDisk(project, "", forbiddenUnder(project, config)) : []),
    ...(collected ? await ofTarget(collected, inRoot) : []),
  ];
  const rules = new Map<string, Rule>();
  let room = ALL_RULE_FILES;
  for (const { path, hash, text, before_change } of found) {
    if (rules.has(`${hash}${path}`) || text?.trim() === "") continue;
    const size = Buffer.byteLength(text ?? "");
    if (text === null || size > Math.min(room, LARGEST_RULE_FILE)) {
      texts.warnings.push(
        `${showPath(path)} was not applied. Rules must be text in a regular file, not a link, of at most ${LARGEST_RULE_FILE} bytes each and ${ALL_RULE_FILES} in all.`,
      );
      continue;
    }
    room -= size;
    rules.set(`${hash}${path}`, {
      path,
      before_change,
      ...(await texts.store(hash, text, { path, place: showPath(path) })),
    });
  }
  return [...rules.values()];
}

async function ofTarget(collected: Collected, project: string | null): Promise<Found[]> {
  const { reader, source, changes, omitted, entries, forbidden } = collected;
  const paths = [...changes.map(({ path }) => path), ...omitted.map(({ file }) => file)];
  const folders = new Set([
    "",
    project ?? "",
    pathWithin(reader.root, source.folder) ?? "",
    ...paths.flatMap(foldersTo),
  ]);
  // Taken from all entries, so that `paths` cannot hide that a rule was just removed.
  const edited = entries.filter(
    ({ path }) => isRuleFile(path) && folders.has(foldersTo(path).at(-1) ?? "") && !forbidden(path),
  );
  const versions = (await readChanges(reader, edited)).flatMap(({ path, before, after }) =>
    [after, before].flatMap((side) =>
      side && isRegular(side.mode)
        ? [{ path, hash: side.hash, text: side.text, before_change: side === before }]
        : [],
    ),
  );
  return [
    ...[...folders].sort().flatMap((folder) => onDisk(reader.root, folder, forbidden)),
    ...versions,
  ];
}

function onDisk(root: string, folder: string, forbidden: Collected["forbidden"]): Found[] {
  const names = isLinkFree(root, folder) ? (namesIn(join(root, folder)) ?? []) : [];
  return names
    .filter(isRuleFile)
    .map((name) => posix.join(folder, name))
    .filter((path) => !forbidden(path))
    .map((path) => {
      // UTF-16 takes twice the bytes for the same text.
      const file = readDisk(join(root, path), 2 * LARGEST_RULE_FILE + 2);
      const text = file?.whole && isRegular(file.mode) ? decodeText(file.bytes) : null;
      const hash = file ? contentHash(file.bytes) : "";
      return { path, hash, text: text && withLineFeeds(text), before_change: false };
    });
}
