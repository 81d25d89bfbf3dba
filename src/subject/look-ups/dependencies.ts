// Installed packages are ignored by git, but their source says how a call behaves. It can be read
// by its path.

import { join, posix } from "node:path";
import type { Target } from "../../api/subject.ts";
import { namesIn } from "../changes/walk.ts";
import { pathWithin, realPathOrNull } from "../paths.ts";

const SOURCE_FILE = /\.([cm]?[jt]s|[jt]sx|vue|svelte|py[ix]?|[ch]|cc|[ch]pp)$|\/package\.json$/;
const INSIDE_PACKAGES = /(?:^|\/)(?:node_modules|site-packages)\/(.+)$/;
/**
 * Other hidden folders there, such as `.cache` and `.vite`, hold build output with the project's
 * secrets in it.
 */
const PACKAGE_STORES = [".pnpm", ".bun", ".store"];
const USUAL_ENVIRONMENTS = [".venv", "venv", "env"];
/** What is installed on this machine belongs only to the user's own work. */
const LOCAL_SCOPES = new Set(["uncommitted", "staged", "branch", "commit", "files"]);

export const mayReadDependencies = (target: Target | undefined): boolean =>
  target === undefined || LOCAL_SCOPES.has(target.scope);

function isDependencySource(path: string): boolean {
  const inside = INSIDE_PACKAGES.exec(path)?.[1];
  if (inside === undefined || !SOURCE_FILE.test(path)) return false;
  return inside.split("/").every((name) => !name.startsWith(".") || PACKAGE_STORES.includes(name));
}

/** A reviewer cannot know where the virtual environment is, so it may begin at `site-packages/`. */
function inEnvironments(project: string, path: string): string[] {
  const inside = /(?:^|\/)(site-packages\/.+)$/.exec(path)?.[1];
  if (inside === undefined) return [];
  return USUAL_ENVIRONMENTS.flatMap((environment) => {
    const versions = namesIn(join(project, environment, "lib")) ?? [];
    const libraries = ["Lib", ...versions.map((version) => `lib/${version}`)];
    return libraries.map((library) => posix.join(environment, library, inside));
  });
}

/**
 * Where the source file that `path` names really is, from the project's folder. Null for any other
 * file. pnpm links each package to its store, so a link is followed where it ends among the
 * project's own packages.
 */
export function locateDependency(project: string, path: string): string | null {
  for (const candidate of [path, ...inEnvironments(project, path)]) {
    if (!isDependencySource(candidate)) continue;
    const real = realPathOrNull(join(project, candidate));
    const inProject = real === null ? null : pathWithin(project, real);
    if (inProject !== null && isDependencySource(inProject)) return inProject;
  }
  return null;
}
