// From a target to its changed files, unredacted. Snapshots and coverage both start here, so they cannot disagree.

import { join, resolve } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { phrase, scopeTerm } from "../../api/phrase.ts";
import type { Omission, Target } from "../../api/subject.ts";
import type { Config } from "../../settings/schema.ts";
import { expandTilde } from "../../store/home.ts";
import { diskMode } from "../disk.ts";
import { encryptedPaths, withGitModes } from "../git/attributes.ts";
import { dirtySubmodules } from "../git/elsewhere.ts";
import { type Entry, listEntries } from "../git/entries.ts";
import { resolveRange } from "../git/range.ts";
import { openRepository } from "../git/repository.ts";
import { withoutTouched } from "../git/touched.ts";
import { forbiddenUnder, type Omits, omittedByName, REASON } from "../omissions.ts";
import { isUnder, pathWithin, realFolder, realPathOrNull } from "../paths.ts";
import type { Source } from "../snapshot.ts";
import { namedPaths, type Place, selector } from "./place.ts";
import { carries } from "./renames.ts";
import { type Change, readChanges, type Reader } from "./sides.ts";
import { walk } from "./walk.ts";

interface Request {
  target: Target;
  projectPath: string | null;
  cwd: string;
  /** Of the review's last snapshot. */
  pinned: Source | null;
  config: Config;
  recall?: Reader["recall"];
}

export interface Collected {
  source: Source;
  reader: Reader;
  forbidden: Omits;
  changes: Change[];
  omitted: Omission[];
  /** All that may differ in the worktree, selected or not. */
  entries: Entry[];
  /** Changed paths that are left out because they lie outside the chosen root. */
  outside: string[];
  /** Those of `paths` under which nothing changed. */
  unmatched: string[];
}

type Listing = Omit<Collected, "changes" | "forbidden"> & { selected: Entry[] };
type Start = Omit<Place, "root">;

export async function collect(request: Request): Promise<Collected> {
  const { target, config } = request;
  if (target.ref && target.scope !== "branch" && target.scope !== "commit") {
    throw invalidInput(phrase`A ref cannot go with ${scopeTerm(target.scope)}.`, {
      kind: "drop_ref",
    });
  }
  const start = startOf(request);
  const roots = [start.folder, request.projectPath, request.cwd].flatMap(
    (at) => (at && realPathOrNull(at)) || [],
  );
  const forbiddenIn = (root: string): Omits => forbiddenUnder(root, config, roots);
  const { selected, omitted, ...listing } =
    target.scope === "files"
      ? await listFiles(request, start, forbiddenIn)
      : await listGit(request, start);
  const forbidden = forbiddenIn(listing.reader.root);
  const byName = omittedByName(forbidden, config);
  const keeps = (file: string, reason: string | null): boolean => {
    if (reason) omitted.push({ file, reason });
    return !reason;
  };
  const encrypted = await encryptedPaths(listing.reader.repository, selected);
  const wanted = selected.filter(({ path, unmerged }) =>
    keeps(path, unmerged ? REASON.unmerged : encrypted.has(path) ? REASON.encrypted : byName(path)),
  );
  const lostSecrets = listing.entries.filter(
    ({ path, before, after }) => before && !after && forbidden(path),
  );
  const [read, secrets] = await Promise.all([
    readChanges(listing.reader, wanted),
    readChanges({ ...listing.reader, recall: undefined }, lostSecrets),
  ]);
  const changes = read.filter((change) => keeps(change.path, omittedByContent(change, secrets)));
  changes.sort((one, other) => (one.path < other.path ? -1 : 1));
  omitted.sort((one, other) => (one.file < other.file ? -1 : 1));
  return { ...listing, forbidden, changes, omitted };
}

function omittedByContent(change: Change, secrets: readonly Change[]): string | null {
  const { before, after } = change;
  if (before?.unfit === REASON.encrypted) return REASON.encrypted;
  if (secrets.some((secret) => secret.before && carries(change, secret.before))) {
    return REASON.renamedSecret;
  }
  return (after ?? before)?.unfit ?? null;
}

/** A review stays where it began, also when a later call comes from a server that was started elsewhere. */
function startOf({ target, projectPath, cwd, pinned }: Request): Start {
  if (pinned && pinned.target.root === target.root) {
    return { folder: realFolder(pinned.folder), confined: pinned.confined };
  }
  const folder = realFolder(resolve(projectPath ?? cwd, expandTilde(target.root ?? "")));
  return { folder, confined: Boolean(target.root || projectPath) };
}

async function listGit({ target, pinned, recall }: Request, start: Start): Promise<Listing> {
  const repository = await openRepository(start.folder);
  const { root, branch } = repository;
  const { scope, ref } = target;
  const isSame =
    pinned?.origin.root === root && pinned.target.scope === scope && pinned.target.ref === ref;
  const range = await resolveRange(
    repository,
    target,
    isSame ? { base: pinned.origin.base, tip: pinned.tip } : null,
  );
  const paths = namedPaths(target, { ...start, root });
  const selects = selector(paths);
  const [entries, dirty] = await Promise.all([
    listEntries(repository, scope, range).then((listed) => withoutTouched(repository, listed)),
    scope === "uncommitted" || scope === "branch" ? dirtySubmodules(repository, selects) : [],
  ]);
  const inside =
    start.confined && !target.paths?.length ? (pathWithin(root, start.folder) ?? "") : "";
  const changed = [...entries.map(({ path }) => path), ...dirty];
  const origin = { root, repository: repository.repository, branch, base: range.base };
  return {
    source: { target, ...start, origin, tip: range.tip },
    reader: { root, repository, recall },
    entries,
    selected: entries.filter(({ path }) => selects(path)),
    outside: changed.filter((path) => !isUnder(inside, path)),
    unmatched: target.paths?.length ? paths.filter((path) => !changed.some(selector([path]))) : [],
    omitted: dirty.map((path) => ({ file: `${path}/`, reason: REASON.dirtySubmodule })),
  };
}

async function listFiles(
  request: Request,
  start: Start,
  forbiddenIn: (root: string) => Omits,
): Promise<Listing> {
  const { target, pinned, config } = request;
  if (!target.paths?.length) {
    throw invalidInput(phrase`No paths are named for ${scopeTerm("files")}.`, {
      kind: "name_files",
    });
  }
  const repository = await openRepository(start.folder).catch(() => null);
  const root = repository?.root ?? start.folder;
  const paths = namedPaths(target, { ...start, root });
  // A file that an earlier round had may have been deleted as a fix.
  const isNew = (at: number): boolean => !pinned?.target.paths?.includes(target.paths?.[at] ?? "");
  const missing = paths.find((path, at) => isNew(at) && diskMode(join(root, path)) === null);
  if (missing !== undefined) {
    throw invalidInput(`${join(root, missing)} does not exist.`, {
      kind: "names_not_patterns",
      folder: start.folder,
    });
  }
  const { entries: found, omitted } = walk(root, paths, omittedByName(forbiddenIn(root), config));
  const entries = await withGitModes(repository, found);
  const origin = {
    root,
    repository: repository?.repository ?? null,
    branch: repository?.branch ?? null,
    base: null,
  };
  const source = { target, ...start, origin, tip: null };
  return {
    source,
    reader: { root, repository },
    entries,
    selected: entries,
    outside: [],
    unmatched: [],
    omitted,
  };
}
