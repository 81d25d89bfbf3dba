// The rules of denial, applied to one tree.

import { join } from "node:path";
import { pathMatcher } from "../../settings/deny-read.ts";
import { withDenials } from "../../settings/shared/resolve.ts";
import { decodeFile, withLineFeeds } from "../../text/decode.ts";
import { targetExcludes } from "../bulk/exclusions.ts";
import { diskMode, isRegular } from "../disk.ts";
import { forbiddenUnder, isSecretReason, type Omits } from "../omissions.ts";
import { isLinkFree, isUnder, pathWithin, realPathOrNull } from "../paths.ts";
import { denialsOfInner } from "../shared-settings/read.ts";
import { movedSecretTest } from "./moved-secrets.ts";
import type { LookUpScope } from "./scope.ts";
import type { Tree } from "./tree.ts";

/** A tree that gives no file which is denied, excluded, encrypted, a renamed secret or behind a link. */
export interface GuardedTree {
  /** What the reviewer calls the file at a path of this tree. */
  nameOf: (path: string) => string;
  paths(): Iterable<string>;
  allows(path: string): boolean;
  mayContain: Tree["mayContain"];
  /** Decoded, and not yet redacted. */
  read(paths: readonly string[]): Promise<Map<string, string>>;
}

/**
 * A pattern of `deny_read` with a slash may start from any folder that the user thinks of as the
 * project.
 */
export function forbiddenIn({ snapshot, projectPath, config }: LookUpScope, root: string): Omits {
  const folders = [projectPath, snapshot.source?.folder, snapshot.source?.origin.root, "."];
  const realFolders = folders.flatMap((folder) => (folder && realPathOrNull(folder)) || []);
  return forbiddenUnder(root, config, realFolders);
}

/**
 * A file is named from the snapshot's root, or from the project's folder where it lies outside that
 * root.
 */
function namer(treeRoot: string, root: string, project: string): (path: string) => string {
  if (treeRoot === root) return (path) => path;
  return (path) => {
    const full = join(treeRoot, path);
    return pathWithin(root, full) ?? pathWithin(project, full) ?? path;
  };
}

/** The user was told that an excluded file is not sent, whether or not it has changed. */
function exclusionTest({ snapshot, config }: LookUpScope): (name: string) => boolean {
  const { source } = snapshot;
  const folder = (source && pathWithin(source.origin.root, source.folder)) ?? "";
  const tests = [pathMatcher(config.exclude), targetExcludes(source?.target.exclude ?? [], folder)];
  return (name) => tests.some((excludes) => excludes(name));
}

export async function guardTree(
  tree: Tree,
  scope: LookUpScope,
  project: string,
): Promise<GuardedTree> {
  const { source, omitted } = scope.snapshot;
  const nameOf = namer(tree.root, source?.origin.root ?? project, project);
  const isInner = Boolean(pathWithin(project, tree.root)) && tree.root !== source?.origin.root;
  const config = withDenials(scope.config, isInner ? await denialsOfInner(tree.root) : []);
  const forbidden = forbiddenIn({ ...scope, config }, tree.root);
  const carriesSecret = await movedSecretTest(tree.root, scope.snapshot, forbidden);
  const omittedSecrets = omitted.filter(({ reason }) => isSecretReason(reason));
  const isExcluded = exclusionTest(scope);

  function isPermitted(path: string): boolean {
    if (!tree.files.has(path) || tree.encrypted.has(path) || forbidden(path)) return false;
    if (isExcluded(nameOf(path))) return false;
    return !omittedSecrets.some(({ file }) => isUnder(file, nameOf(path)));
  }

  return {
    nameOf,
    paths: () => tree.files.keys(),
    mayContain: (texts) => tree.mayContain(texts),
    allows(path) {
      if (!isPermitted(path)) return false;
      if (tree.files.get(path) !== null) return true;
      return isLinkFree(tree.root, path) && isRegular(diskMode(join(tree.root, path)));
    },
    async read(paths) {
      const texts = new Map<string, string>();
      for (const [path, bytes] of await tree.read(paths.filter(isPermitted))) {
        const decoded = await decodeFile(bytes, path);
        const text = decoded === null ? null : withLineFeeds(decoded.text);
        if (text !== null && !carriesSecret(text)) texts.set(path, text);
      }
      return texts;
    },
  };
}
