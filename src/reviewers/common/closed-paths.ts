import { dirname, join, posix } from "node:path";
import { encryptedFilesIn } from "../../subject/git/encrypted-files.ts";
import type { ShellProject } from "../provider.ts";
import { closeRealPath, findSecrets, type Secrets } from "./find-secrets.ts";
import { privatePaths } from "./private-paths.ts";

/** Everything in a project that a review withholds, and that a reviewer's own tools must not reach. */
export async function closedPathsIn(project: ShellProject, signal?: AbortSignal): Promise<Secrets> {
  const { projectPath: root, config, home, withheld = [] } = project;
  const closedPaths = [...privatePaths(home), ...withheld];
  const found = await findSecrets(root, config.deny_read, closedPaths, signal);
  const gitFolders = [...found.inside].filter((path) => posix.basename(path) === ".git");
  // The root may lie inside a repository, and may hold more of them.
  const folders = new Set([root, ...gitFolders.map((path) => dirname(join(root, path)))]);
  for (const folder of folders) {
    signal?.throwIfAborted();
    for (const file of await encryptedFilesIn(folder)) closeRealPath(found, root, file);
  }
  return found;
}
