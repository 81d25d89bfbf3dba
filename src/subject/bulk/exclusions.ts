// The files that one review leaves out because its target says so.

import { posix } from "node:path";
import { pathMatcher } from "../../settings/deny-read.ts";
import { isUnder } from "../paths.ts";

/**
 * A pattern with a slash may start at the top level, as files are named, or at `folder`, as paths
 * are. `folder` is relative to the top level.
 */
export function targetExcludes(
  patterns: readonly string[],
  folder: string,
): (path: string) => boolean {
  // People type a path as their shell completes it.
  const matches = pathMatcher(patterns.map((pattern) => pattern.replace(/^(!?)\.\//, "$1/")));
  return (path) => {
    if (matches(path)) return true;
    return folder !== "" && isUnder(folder, path) && matches(posix.relative(folder, path));
  };
}

/** A slip in a pattern would send the very file that was to stay out. */
export function unmatchedPatterns(
  patterns: readonly string[],
  folder: string,
  paths: readonly string[],
): string[] {
  const positive = patterns.filter((pattern) => !pattern.startsWith("!"));
  return positive.filter((pattern) => !paths.some(targetExcludes([pattern], folder)));
}
