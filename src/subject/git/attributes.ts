// What git knows about a file on disk that the file itself does not show.

import { isRegular, MODE } from "../disk.ts";
import { fieldsOf, git } from "./command.ts";
import { type Entry, shieldingObjects } from "./entries.ts";
import { ENCRYPTING_FILTER, type Repository } from "./repository.ts";

/** The paths that git-crypt or transcrypt encrypts in git. On disk they are plain text. */
export async function encryptedPaths(
  repository: Repository | null,
  entries: readonly Pick<Entry, "path">[],
): Promise<Set<string>> {
  if (!repository?.encrypts) return new Set();
  const input = entries.map(({ path }) => `${path}\0`).join("");
  const command = ["check-attr", "-z", "--stdin", "filter"];
  const fields = await readIndexed(repository, command, input);
  const encrypted = new Set<string>();
  for (let at = 0; at < fields.length; at += 3) {
    const [path = "", , filter = ""] = fields.slice(at, at + 3);
    if (ENCRYPTING_FILTER.test(filter)) encrypted.add(path);
  }
  return encrypted;
}

/** Where modes on disk mean nothing, as on Windows, a file has the mode that git would commit. */
export async function withGitModes(
  repository: Repository | null,
  entries: Entry[],
): Promise<Entry[]> {
  if (!repository || repository.tracksModes) return entries;
  const rows = await readIndexed(repository, ["ls-files", "-z", "--stage"]);
  const executableRows = rows.filter((row) => row.startsWith(MODE.executable));
  const executable = new Set(executableRows.map((row) => row.slice(row.indexOf("\t") + 1)));
  return entries.map((entry) => {
    if (!entry.after || !isRegular(entry.after.mode)) return entry;
    const mode = executable.has(entry.path) ? MODE.executable : MODE.file;
    return { ...entry, after: { mode, oid: null } };
  });
}

/** The fields that a command prints which reads the index. */
async function readIndexed(
  repository: Repository,
  command: readonly string[],
  input?: string,
): Promise<string[]> {
  return fieldsOf(await shieldingObjects(repository, (shielded) => git(shielded, command, input)));
}
