import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { encryptedPaths } from "./attributes.ts";
import { fieldsOf, git } from "./command.ts";
import { shieldingObjects } from "./entries.ts";
import { ENCRYPTING_FILTER, locateRepository, openRepository } from "./repository.ts";

function namesEncryptingFilter(folder: string): boolean {
  const path = join(folder, ".gitattributes");
  const attributes = existsSync(path) ? readFileSync(path, "utf8") : "";
  const filters = Array.from(attributes.matchAll(/\sfilter=(\S+)/g), (match) => match[1] ?? "");
  return filters.some((filter) => ENCRYPTING_FILTER.test(filter));
}

/**
 * The absolute path of every file that git would encrypt, changed or not, in the repository that
 * holds `folder`. Where git cannot tell which files those are, `folder` stands for them.
 */
export async function encryptedFilesIn(folder: string): Promise<string[]> {
  const location = await locateRepository(folder);
  if (location === null) return namesEncryptingFilter(folder) ? [folder] : [];
  const repository = await openRepository(location.root);
  if (!repository.encrypts) return [];
  const listing = await shieldingObjects(repository, (shielded) =>
    git(shielded, ["ls-files", "-z", "--cached", "--others"]),
  );
  const files = fieldsOf(listing).map((path) => ({ path }));
  const encrypted = await encryptedPaths(repository, files);
  return [...encrypted].map((path) => join(repository.root, path));
}
