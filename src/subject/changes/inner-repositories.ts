// A folder that is reviewed whole may hold repositories, and each keeps its own secrets.

import { join } from "node:path";
import type { Omission } from "../../api/subject.ts";
import { pathMatcher } from "../../settings/deny-read.ts";
import { diskMode } from "../disk.ts";
import { encryptedPaths } from "../git/attributes.ts";
import type { Entry } from "../git/entries.ts";
import { openRepository } from "../git/repository.ts";
import { REASON } from "../omissions.ts";
import { foldersTo, isUnder } from "../paths.ts";
import { denialsOfInner } from "../shared-settings/read.ts";

async function secretsOf(root: string, folder: string, all: readonly Entry[]): Promise<Omission[]> {
  const top = join(root, folder);
  const files = all
    .filter(({ path }) => isUnder(folder, path))
    .map(({ path }) => ({ path: path.slice(folder.length + 1) }));
  const denies = pathMatcher(await denialsOfInner(top));
  const encrypted = await encryptedPaths(await openRepository(top).catch(() => null), files);
  return files.flatMap(({ path }): Omission[] => {
    const file = `${folder}/${path}`;
    if (denies(path)) return [{ file, reason: REASON.denied }];
    return encrypted.has(path) ? [{ file, reason: REASON.encrypted }] : [];
  });
}

/** The entries that a repository below `root` denies or encrypts. */
export async function secretsOfInnerRepositories(
  root: string,
  entries: readonly Entry[],
): Promise<Omission[]> {
  const secrets = new Map<string, Omission>();
  for (const folder of new Set(entries.flatMap(({ path }) => foldersTo(path)))) {
    if (folder === "" || diskMode(join(root, folder, ".git")) === null) continue;
    for (const secret of await secretsOf(root, folder, entries)) secrets.set(secret.file, secret);
  }
  return [...secrets.values()];
}
