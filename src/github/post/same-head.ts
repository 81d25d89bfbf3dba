// Whether a pull request's head is what a review saw. Contents count and commit ids do not:
// work is often reviewed before it is committed, and a new message changes no file.

import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import { LARGEST_FILE } from "../../subject/changes/sides.ts";
import { contentHash, MODE } from "../../subject/disk.ts";
import { type Entry, listEntries } from "../../subject/git/entries.ts";
import { eachObject } from "../../subject/git/objects.ts";
import { openRepository, type Repository } from "../../subject/git/repository.ts";
import { showPath } from "../../subject/paths.ts";
import type { Snapshot, SnapshotFile, Source } from "../../subject/snapshot.ts";
import { listSome } from "../../text/list.ts";
import { pullUrl } from "../address.ts";
import type { Pull } from "../pull.ts";

export interface Coverage {
  /** Every file that the pull request changes. */
  changed: Set<string>;
  /** Those, and every other file of its head. */
  published: Set<string>;
  /** The changed files that the review does not cover in full, and does not itself name as left out. */
  uncovered: string[];
}

type Tree = Map<string, Entry["after"]>;

async function treeOf(repository: Repository, commit: string): Promise<Tree> {
  const entries = await listEntries(repository, "commit", { base: null, tip: commit });
  return new Map(entries.map(({ path, after }) => [path, after]));
}

/** What surrounded the reviewed files. Null where that can no longer be read. */
async function treeAround({ origin, tip }: Source): Promise<Tree | null> {
  try {
    const repository = await openRepository(origin.root);
    const commit = tip ?? origin.base ?? repository.head;
    return commit === null ? null : await treeOf(repository, commit);
  } catch {
    return null;
  }
}

async function differingFiles(
  mirror: Repository,
  head: Tree,
  files: readonly SnapshotFile[],
): Promise<string[]> {
  const stored = files.flatMap(({ path }) => head.get(path) ?? []);
  const oids = stored.flatMap(({ mode, oid }) => (mode === MODE.submodule ? [] : (oid ?? [])));
  const hashes = new Map<string | null, string>();
  for await (const [oid, { bytes }] of eachObject(mirror, oids, LARGEST_FILE)) {
    hashes.set(oid, contentHash(bytes));
  }
  function isAtHead({ path, renamed_from, after }: SnapshotFile): boolean {
    const found = head.get(path) ?? null;
    if (renamed_from !== null && head.has(renamed_from)) return false;
    if (after === null || found === null) return after === found;
    if (after.mode !== found.mode) return false;
    return after.oid === found.oid || after.hash === hashes.get(found.oid);
  }
  return files.filter((file) => !isAtHead(file)).map(({ path }) => path);
}

/** Whether the reviewer saw the file change from the version that the pull request starts from. */
function sawWholeChange(source: Source, file: SnapshotFile, { before }: Entry): boolean {
  if (source.target.scope === "files" || file.before === null) return true;
  return file.renamed_from !== null || file.before.oid === before?.oid;
}

/** Throws where the head is other work. */
export async function checkHead(
  { files, omitted }: Snapshot,
  source: Source,
  { pull, mirrorRoot }: { pull: Pull; mirrorRoot: string },
): Promise<Coverage> {
  const mirror = await openRepository(mirrorRoot);
  const head = await treeOf(mirror, pull.head);
  const around = source.tip === pull.head ? head : await treeAround(source);
  const differing = await differingFiles(mirror, head, files);

  const shown = new Map(files.map((file) => [file.path, file]));
  const named = new Set([
    ...omitted.map(({ file }) => file),
    ...files.map(({ renamed_from }) => renamed_from),
  ]);
  const uncovered: string[] = [];
  const entries = await listEntries(mirror, "pr", { base: pull.mergeBase, tip: pull.head });
  for (const entry of entries) {
    const { path, after } = entry;
    const file = shown.get(path);
    if (file) {
      if (!sawWholeChange(source, file, entry)) uncovered.push(path);
    } else if (!named.has(path)) {
      const wasThere = around !== null && around.get(path)?.oid === after?.oid;
      (wasThere ? uncovered : differing).push(path);
    }
  }
  const changed = new Set(entries.map(({ path }) => path));
  const published = new Set([...changed, ...head.keys()]);
  if (differing.length === 0) return { changed, published, uncovered };

  const again = source.origin.pull
    ? `Review the new commits with \`clonst review --pr ${pullUrl(pull)} --continue\``
    : `Push what was reviewed, or review the pull request with \`clonst review --pr ${pullUrl(pull)}\``;
  throw invalidInput(
    `The pull request's head, ${pull.head.slice(0, 10)}, is not what was reviewed. It differs in ${listSome(differing.map(showPath))}. Nothing was posted.`,
    advice(`${again}. Then post again.`),
  );
}
