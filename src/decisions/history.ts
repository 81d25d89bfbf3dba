// What has happened in a repository since a decision was made.

import { join } from "node:path";
import type { StandingDecision } from "../api/standing-decision.ts";
import { SHARED_FILE } from "../settings/shared/schema.ts";
import { diskMode } from "../subject/disk.ts";
import { askGit, fieldsOf, tryGit } from "../subject/git/command.ts";
import { committedCopyIn, type Project } from "../subject/shared-settings/read.ts";

const MOST_VERSIONS_READ = 50;
const MOST_RENAMES_FOLLOWED = 5;
/** A date names no time zone, so the search starts a little earlier. */
const MARGIN_MS = 2 * 86_400_000;

/** The base's commits that touch `path`, newest first. The date keeps a long history cheap. */
async function commitsTouching(
  project: Project,
  path: string,
  { since, most }: { since: string | null; most: number },
): Promise<string[]> {
  if (project.base === null) return [];
  const limits = [`--max-count=${most}`];
  if (since !== null) {
    limits.push(`--since=${new Date(Date.parse(since) - MARGIN_MS).toISOString()}`);
  }
  const commits = await askGit(
    project,
    "rev-list",
    ...limits,
    project.base,
    "--",
    `:(literal)${path}`,
  );
  return commits ? commits.split("\n") : [];
}

/** Every decision that the base's history has shared since that day. */
export async function sharedInHistory(
  project: Project,
  since: string | null,
): Promise<StandingDecision[]> {
  const commits = await commitsTouching(project, SHARED_FILE, { since, most: MOST_VERSIONS_READ });
  const decisions: StandingDecision[] = [];
  for (const commit of commits) {
    const copy = await committedCopyIn(project, commit).catch(() => null);
    decisions.push(...(copy?.decisions ?? []));
  }
  return decisions;
}

async function renamedTo(
  project: Project,
  path: string,
  since: string | null,
): Promise<string | null> {
  const [commit] = await commitsTouching(project, path, { since, most: 1 });
  if (commit === undefined) return null;
  const command = ["diff-tree", "-r", "-z", "-M", "--diff-filter=R", "--name-status"];
  const { stdout } = await tryGit(project, [...command, "--no-commit-id", commit]);
  // Each rename is three fields: its status, the old path and the new one.
  const fields = fieldsOf(stdout);
  const at = fields.findIndex((field, index) => index % 3 === 1 && field === path);
  return at === -1 ? null : (fields[at + 1] ?? null);
}

/** The name that a decision's file has after the renames that were committed since. */
export async function presentName(
  project: Project,
  file: string,
  since: string | null,
): Promise<string> {
  let name = file;
  for (let renames = 0; renames < MOST_RENAMES_FOLLOWED; renames += 1) {
    if (diskMode(join(project.root, name)) !== null) break;
    const newName = await renamedTo(project, name, since);
    if (newName === null) break;
    name = newName;
  }
  return name;
}
