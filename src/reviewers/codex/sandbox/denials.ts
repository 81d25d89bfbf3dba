// Turns a project's secrets into entries of a permissions profile.
// Codex's own globs leak, so the paths are exact.

import { readdirSync, statSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { listSome } from "../../../text/list.ts";
import { cannotCloseSecrets } from "../../common/failures.ts";
import type { Secrets } from "../../common/find-secrets.ts";

export interface Denials {
  /** Relative to the project. */
  paths: string[];
  /** The same, as Codex wants them written. */
  entries: string[];
  warnings: string[];
}

/** Each denied path slows each command: 300 cost seconds, and 1,500 a third of a minute. */
const MAX_DENIED_PATHS = 150;
const GLOB = /[[\]*?]/;

/** The folders above a path, outermost first, without the project itself. */
const ancestors = (path: string): string[] =>
  Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));

/** An entry inside a denied folder would make every command fail. */
const outermost = (paths: ReadonlySet<string>): string[] =>
  [...paths].filter((path) => !ancestors(path).some((folder) => paths.has(folder))).toSorted();

function addTo(totals: Map<string, number>, folders: string[], amount: number): void {
  for (const folder of folders) totals.set(folder, (totals.get(folder) ?? 0) + amount);
}

/** Whole folders to deny in place of their many secrets. Those that hide the least come first. */
function foldersToClose(paths: string[], sizes: Secrets["sizes"]): string[] {
  let excess = paths.length - MAX_DENIED_PATHS;
  if (excess <= 0) return [];
  const denied = new Map<string, number>();
  const entries = new Map<string, number>();
  for (const path of paths) addTo(denied, ancestors(path), 1);
  for (const [folder, size] of sizes) addTo(entries, ancestors(`${folder}/`), size);
  const candidates = [...denied]
    .filter(([, count]) => count > 1)
    .map(([folder, count]) => ({
      folder,
      cost: ((entries.get(folder) ?? 0) - count) / (count - 1),
    }))
    .toSorted((a, b) => a.cost - b.cost || b.folder.length - a.folder.length);
  const closed = new Set<string>();
  for (const { folder } of candidates) {
    const saved = (denied.get(folder) ?? 0) - 1;
    if (excess <= 0) break;
    if (saved < 1 || ancestors(folder).some((outer) => closed.has(outer))) continue;
    closed.add(folder);
    addTo(denied, ancestors(folder), -saved);
    excess -= saved;
  }
  return [...closed];
}

/** Codex starts each command through its own binary, so a folder that holds it is closed around it. */
function around(root: string, path: string, needed: readonly string[]): string[] {
  if (needed.includes(path)) return [];
  if (!needed.some((inner) => inner.startsWith(`${path}/`))) return [path];
  // A link is closed where it leads, or leads nowhere.
  const entries = readdirSync(join(root, path), { withFileTypes: true }).filter(
    (entry) => !entry.isSymbolicLink(),
  );
  return entries.flatMap(({ name }) => around(root, `${path}/${name}`, needed));
}

/** Codex takes a path such as `app/[id]/.env` for a glob, and a glob matches files alone. */
function entryFor(root: string, path: string): string {
  if (!GLOB.test(path)) return path;
  const isFolder = statSync(join(root, path), { throwIfNoEntry: false })?.isDirectory();
  return path.replaceAll(/[[\]*?{}]/g, "[$&]") + (isFolder ? "/**" : "");
}

/** Under a root with brackets any glob hides the whole project, so a plain folder stands in. */
function standInsFor(root: string, paths: string[]): string[] {
  if (!GLOB.test(root)) return [];
  return paths
    .filter((path) => GLOB.test(path))
    .map((path) => ancestors(path).findLast((folder) => !GLOB.test(folder)) ?? "");
}

function hiddenFolderWarnings(folders: string[]): string[] {
  if (folders.length === 0) return [];
  const names = listSome(outermost(new Set(folders)));
  return [
    `Codex could not read these folders at all, since their secret files could not be closed one by one: ${names}.`,
  ];
}

export function denialsFor(root: string, secrets: Secrets, readable: readonly string[]): Denials {
  const exact = outermost(secrets.inside);
  const standIns = standInsFor(root, exact);
  const crowded = foldersToClose(outermost(new Set([...exact, ...standIns])), secrets.sizes);
  const closedFolders = [...standIns, ...crowded];
  const closed = outermost(new Set([...exact, ...closedFolders]));
  if (closed.includes("")) {
    throw cannotCloseSecrets(
      "its root is itself private, or holds a secret that Codex cannot be told of",
    );
  }
  const needed = readable.map((path) => relative(root, path).split(sep).join("/"));
  const paths = closed.flatMap((path) => around(root, path, needed));
  if (paths.length > 2 * MAX_DENIED_PATHS) {
    throw cannotCloseSecrets(`${paths.length} separate paths are secret`);
  }
  return {
    paths,
    entries: paths.map((path) => entryFor(root, path)),
    warnings: hiddenFolderWarnings(closedFolders),
  };
}
