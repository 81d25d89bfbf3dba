// What git knows about a file on disk that the file itself does not show.

import { isRegular, MODE } from "../disk.ts";
import { fieldsOf, git } from "./command.ts";
import { type Entry, shieldingObjects } from "./entries.ts";
import { ENCRYPTING_FILTER, type Repository } from "./repository.ts";

/** The paths that git-crypt or transcrypt encrypts on the way into git. On disk they are plain text. */
export async function encryptedPaths(
  repository: Repository | null,
  entries: readonly Pick<Entry, "path">[],
): Promise<Set<string>> {
  if (!repository?.encrypts) return new Set();
  const input = entries.map(({ path }) => `${path}\0`).join("");
  const command = ["check-attr", "-z", "--stdin", "filter"];
  const fields = fieldsOf(
    await shieldingObjects(repository, (shielded) => git(shielded, command, input)),
  );
  return new Set(
    fields.filter((_, at) => at % 3 === 0 && ENCRYPTING_FILTER.test(fields[at + 2] ?? "")),
  );
}

/** Where the file system's modes mean nothing, as on Windows, a file has the mode that git would commit. */
export async function withGitModes(
  repository: Repository | null,
  entries: Entry[],
): Promise<Entry[]> {
  if (!repository || repository.tracksModes) return entries;
  const rows = fieldsOf(
    await shieldingObjects(repository, (shielded) => git(shielded, ["ls-files", "-z", "--stage"])),
  );
  const executable = new Set(
    rows
      .filter((row) => row.startsWith(MODE.executable))
      .map((row) => row.slice(row.indexOf("\t") + 1)),
  );
  return entries.map((entry) => {
    const mode = executable.has(entry.path) ? MODE.executable : MODE.file;
    return entry.after && isRegular(entry.after.mode)
      ? { ...entry, after: { mode, oid: null } }
      : entry;
  });
}
