// For the Stop hook, which runs after every turn: nothing heavy may be imported here.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../store/config-schema.ts";
import { contentHash, MODE, readDisk } from "../subject/disk.ts";
import { listEntries } from "../subject/git/entries.ts";
import { openRepository } from "../subject/git/repository.ts";
import { withoutTouched } from "../subject/git/touched.ts";
import { holdsNoLogic } from "../subject/logic.ts";
import { forbiddenUnder, looksMinified, omittedByName } from "../subject/omissions.ts";
import { decodeText } from "../text/decode.ts";

const LARGEST_HASHED = 4_000_000;

/** The uncommitted changes that may hold logic, by path from the worktree's top level. None outside git. */
export async function changedLogicFiles(
  cwd: string,
  config: Pick<Config, "deny_read" | "exclude">,
): Promise<{ path: string; hash: string }[]> {
  const repository = await openRepository(realpathSync.native(cwd)).catch(() => null);
  if (!repository) return [];
  const entries = await listEntries(repository, "uncommitted", { base: repository.head, tip: null });
  if (entries.length === 0) return [];
  const omits = omittedByName(forbiddenUnder(repository.root, config), config);
  const logic = entries.filter(({ path }) => !holdsNoLogic(path) && !omits(path));
  return (await withoutTouched(repository, logic)).flatMap(({ path, after }) => {
    if (!after) return { path, hash: "deleted" };
    if (after.mode === MODE.submodule) return { path, hash: after.oid ?? "moved" };
    const file = readDisk(join(repository.root, path), LARGEST_HASHED);
    const text = file && decodeText(file.bytes);
    if (!file || text === null || looksMinified(path, text)) return [];
    return { path, hash: `${after.mode}:${file.whole ? contentHash(file.bytes) : file.size}` };
  });
}
