import { basename } from "node:path";
import type { Target } from "../api/subject.ts";
import { listSome } from "../text/list.ts";

export function describeTarget({ scope, ref, paths = [] }: Target): string {
  const names = listSome(paths.map((path) => basename(path)));
  const change = {
    uncommitted: "the uncommitted changes",
    staged: "the staged changes",
    branch: `the work since ${ref ?? "the default branch"}`,
    commit: (ref ?? "HEAD").replace(/\b([0-9a-f]{8})[0-9a-f]{32,}\b/g, "$1"),
    pr: `the pull request ${ref}`,
  };
  if (scope === "files") return names;
  return names ? `${change[scope]} in ${names}` : change[scope];
}
