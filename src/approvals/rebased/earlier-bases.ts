// The versions of a file on which its change may have been reviewed, before a rebase.

import type { Repository } from "../../subject/git/repository.ts";
import { findBlobs } from "../../subject/git/stored-blobs.ts";
import type { PastReviews } from "../past-reviews.ts";
import { ABSENT } from "../versions.ts";
import {
  type FileInCommit,
  forkPoints,
  nameOf,
  namesBeforeRenames,
  readTexts,
} from "./earlier-texts.ts";
import type { FileText } from "./text.ts";

interface Search {
  past: PastReviews;
  repository: Repository;
  /** The commit that the change now starts from. */
  base: string;
}

/** Each one costs a comparison, and a branch is rebased soon after its review. */
const MOST_APPROVAL_BASES = 20;
const MOST_BASES_FOR_RENAMES = 5;

/** For each of `paths`, its name and the others that it had in the latest reviews' bases. */
async function namesOf(paths: readonly string[], search: Search): Promise<Map<string, string[]>> {
  const { past, repository, base } = search;
  const commits = past.basesIn(repository.repository).slice(0, MOST_BASES_FOR_RENAMES);
  const filesIn = (commit: string): FileInCommit[] => paths.map((path) => ({ commit, path }));
  const blobs = await findBlobs(repository, commits.flatMap(filesIn).map(nameOf));
  const lacking = commits.filter((each) => filesIn(each).some((file) => !blobs.has(nameOf(file))));
  const renames = await Promise.all(
    lacking.map((commit) => namesBeforeRenames(repository, commit, base)),
  );
  const oldNames = (path: string): string[] => renames.flatMap((names) => names.get(path) ?? []);
  return new Map(paths.map((path) => [path, [...new Set([path, ...oldNames(path)])]]));
}

/** No base of a finding is left out, because a rebase must not lift one. */
function reviewedIn(path: string, { past, repository }: Search): FileInCommit[] {
  const file = { repository: repository.repository, path, version: ABSENT };
  const ofApprovals = past.approvalBases(file).slice(0, MOST_APPROVAL_BASES);
  return [...ofApprovals, ...past.objectionBases(file)].map((commit) => ({ commit, path }));
}

const withoutRepeats = (texts: readonly FileText[]): FileText[] => [
  ...new Map(texts.map((text) => [`${text.hash} ${text.path}`, text])).values(),
];

/** By the path that each file has in the present base. */
export async function earlierBasesOf(
  paths: readonly string[],
  search: Search,
): Promise<Map<string, FileText[]>> {
  const { repository, base } = search;
  const wanted = new Map<string, FileInCommit[]>();
  for (const [path, names] of await namesOf(paths, search)) {
    const reviewed = names.flatMap((name) => reviewedIn(name, search));
    wanted.set(path, reviewed);
  }

  const commits = new Set([...wanted.values()].flat().map(({ commit }) => commit));
  const forks = await forkPoints(repository, [...commits], base);
  for (const files of wanted.values()) {
    for (const path of new Set(files.map((file) => file.path))) {
      files.push(...forks.map((commit) => ({ commit, path })));
    }
  }

  const all = [...wanted.values()].flat();
  const texts = await readTexts(repository, all);
  const textsOf = (files: readonly FileInCommit[]): FileText[] =>
    withoutRepeats(files.flatMap((file) => texts.get(nameOf(file)) ?? []));
  return new Map([...wanted].map(([path, files]) => [path, textsOf(files)]));
}
