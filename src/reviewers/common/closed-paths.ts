import { dirname, join, posix } from "node:path";
import { encryptedFilesIn } from "../../subject/git/encrypted-files.ts";
import { locateRepository } from "../../subject/git/repository.ts";
import { forbiddenUnder } from "../../subject/omissions.ts";
import { pathWithin } from "../../subject/paths.ts";
import { denialsOfInner } from "../../subject/shared-settings/read.ts";
import type { ShellProject } from "../provider.ts";
import { closeRealPath, findSecrets, type Secrets } from "./find-secrets.ts";
import { privatePaths } from "./private-paths.ts";

/** As for a subject, a pattern of `deny_read` may start at the project or at its repository. */
async function deniedAndPrivate(project: ShellProject, signal?: AbortSignal): Promise<Secrets> {
  const { projectPath: root, config, home, withheld = [] } = project;
  const top = (await locateRepository(root))?.root ?? root;
  const closedPaths = [...privatePaths(home), ...withheld];
  const rootFromTop = pathWithin(top, root);
  const reasonForRoot = forbiddenUnder(top, config)(rootFromTop ? `${rootFromTop}/` : "");
  if (reasonForRoot !== null) closedPaths.push(root);
  const reasonFor = forbiddenUnder(root, config, [top]);
  const isDenied = (path: string): boolean => reasonFor(path) !== null;
  return findSecrets(root, config.deny_read, closedPaths, { isDenied, signal });
}

/** What the `.clonst.json` of a repository inside the project denies. */
async function deniedByInner(folder: string, signal?: AbortSignal): Promise<string[]> {
  const patterns = await denialsOfInner(folder);
  if (patterns.length === 0) return [];
  const { inside } = await findSecrets(folder, patterns, [], { signal });
  return [...inside].map((path) => join(folder, path));
}

/** All that a review withholds in a project, and that a reviewer's own tools must not reach. */
export async function closedPathsIn(project: ShellProject, signal?: AbortSignal): Promise<Secrets> {
  const root = project.projectPath;
  const found = await deniedAndPrivate(project, signal);
  const gitFolders = [...found.inside].filter((path) => posix.basename(path) === ".git");
  // The root may lie inside a repository, and may hold more of them.
  const folders = new Set([root, ...gitFolders.map((path) => dirname(join(root, path)))]);
  for (const folder of folders) {
    signal?.throwIfAborted();
    for (const file of await encryptedFilesIn(folder)) closeRealPath(found, root, file);
    if (folder === root) continue;
    for (const file of await deniedByInner(folder, signal)) closeRealPath(found, root, file);
  }
  return found;
}
