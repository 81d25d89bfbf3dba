// CLONST.md: the project's own checks.

import { join, posix } from "node:path";
import type { Config } from "../settings/schema.ts";
import { decodeFile, UTF_8, withLineFeeds } from "../text/decode.ts";
import type { Collected } from "./changes/collect.ts";
import { readChanges } from "./changes/sides.ts";
import { namesIn } from "./changes/walk.ts";
import { contentHash, isRegular, readDisk } from "./disk.ts";
import { listEntries } from "./git/entries.ts";
import { forbiddenUnder, type Omits } from "./omissions.ts";
import { foldersTo, isLinkFree, pathWithin, realPathOrNull, showPath } from "./paths.ts";
import type { Rule } from "./snapshot.ts";
import type { Texts } from "./texts.ts";

interface RuleSources {
  collected: Collected | null;
  projectPath: string | null;
  config: Config;
}

interface RuleFile {
  path: string;
  hash: string;
  /** Null where it cannot be read as text. */
  text: string | null;
  encoding?: string | undefined;
  doubt?: string | undefined;
  before_change: boolean;
}

const LARGEST_RULE_FILE = 64_000;
const ALL_RULE_FILES = 192_000;
/** UTF-16 takes twice the bytes for the same text, and two more for its mark. */
const LARGEST_ON_DISK = 2 * LARGEST_RULE_FILE + 2;

const isRuleFile = (path: string): boolean => posix.basename(path).toLowerCase() === "clonst.md";

const notApplied = (name: string): string =>
  `${name} was not applied. Rules must be text in a regular file, not a link, of at most ${LARGEST_RULE_FILE} bytes each and ${ALL_RULE_FILES} in all.`;

export async function collectRules(sources: RuleSources, texts: Texts): Promise<Rule[]> {
  const rules: Rule[] = [];
  let room = ALL_RULE_FILES;
  for (const file of await findRuleFiles(sources)) {
    const { path, hash, text, encoding, doubt, before_change } = file;
    const isRepeat = rules.some((rule) => rule.path === path && rule.hash === hash);
    if (isRepeat || text?.trim() === "") continue;
    const place = showPath(path);
    const size = Buffer.byteLength(text ?? "");
    if (text === null || size > Math.min(room, LARGEST_RULE_FILE)) {
      texts.warnings.push(notApplied(place));
      continue;
    }
    if (doubt) texts.warnings.push(`${place}: ${doubt}`);
    room -= size;
    const stored = await texts.store({ hash, text, encoding }, { path, place });
    rules.push({ path, before_change, ...stored });
  }
  return rules;
}

async function findRuleFiles({ collected, projectPath, config }: RuleSources): Promise<RuleFile[]> {
  const pull = collected?.source.origin.pull;
  if (collected && pull) return inCommit(collected, pull.base_tip);

  const project = projectPath && realPathOrNull(projectPath);
  const projectInRoot = project && collected ? pathWithin(collected.reader.root, project) : null;
  const found: RuleFile[] = [];
  if (project && projectInRoot === null) {
    found.push(...(await onDisk(project, "", forbiddenUnder(project, config))));
  }
  if (!collected) return found;

  const folders = foldersWithRules(collected, projectInRoot);
  for (const folder of [...folders].sort()) {
    found.push(...(await onDisk(collected.reader.root, folder, collected.forbidden)));
  }
  return [...found, ...(await editedByChange(collected, folders))];
}

/** The root, the project's folder, the target's, and each one on the way to a changed file. */
function foldersWithRules(collected: Collected, projectInRoot: string | null): Set<string> {
  const { reader, source, changes, omitted } = collected;
  const paths = [...changes.map(({ path }) => path), ...omitted.map(({ file }) => file)];
  const targetFolder = pathWithin(reader.root, source.folder);
  return new Set(["", projectInRoot ?? "", targetFolder ?? "", ...paths.flatMap(foldersTo)]);
}

const appliesIn =
  (folders: Set<string>, forbidden: Omits) =>
  ({ path }: { path: string }): boolean =>
    isRuleFile(path) && folders.has(foldersTo(path).at(-1) ?? "") && !forbidden(path);

/**
 * A pull request is held to the rules of the branch that it goes into. Its author chose its own
 * files, and also the commit that it starts from.
 */
async function inCommit(collected: Collected, commit: string): Promise<RuleFile[]> {
  const { reader, forbidden } = collected;
  if (!reader.repository) return [];
  const all = await listEntries(reader.repository, "commit", { base: null, tip: commit });
  const entries = all.filter(appliesIn(foldersWithRules(collected, null), forbidden));
  const files = await readChanges(reader, entries);
  return files.flatMap(({ path, after }) =>
    after && isRegular(after.mode) ? { ...after, path, before_change: false } : [],
  );
}

/** Taken from all entries, so that `paths` cannot hide that a rule was just removed. */
async function editedByChange(collected: Collected, folders: Set<string>): Promise<RuleFile[]> {
  const { reader, entries, forbidden } = collected;
  const edited = entries.filter(appliesIn(folders, forbidden));

  const found: RuleFile[] = [];
  for (const { path, before, after } of await readChanges(reader, edited)) {
    if (after && isRegular(after.mode)) found.push({ ...after, path, before_change: false });
    if (before && isRegular(before.mode)) found.push({ ...before, path, before_change: true });
  }
  return found;
}

function onDisk(root: string, folder: string, forbidden: Omits): Promise<RuleFile[]> {
  const names = isLinkFree(root, folder) ? (namesIn(join(root, folder)) ?? []) : [];
  const paths = names.filter(isRuleFile).map((name) => posix.join(folder, name));
  return Promise.all(paths.filter((path) => !forbidden(path)).map((path) => readRules(root, path)));
}

async function readRules(root: string, path: string): Promise<RuleFile> {
  const file = readDisk(join(root, path), LARGEST_ON_DISK);
  const hash = file ? contentHash(file.bytes) : "";
  const decoded = file?.whole && isRegular(file.mode) ? await decodeFile(file.bytes, path) : null;
  if (!decoded) return { path, hash, text: null, before_change: false };
  return {
    path,
    hash,
    text: withLineFeeds(decoded.text),
    encoding: decoded.encoding === UTF_8 ? undefined : decoded.encoding,
    doubt: decoded.doubt,
    before_change: false,
  };
}
