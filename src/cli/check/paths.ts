// A mistyped path or pattern matches no change, and would pass the check for ever.

import { join } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import type { Collected } from "../../subject/changes/collect.ts";
import { selector } from "../../subject/changes/place.ts";
import { diskMode } from "../../subject/disk.ts";
import { askGit } from "../../subject/git/command.ts";

/** Tracked files first, because the ignored ones can be very many. */
const LISTINGS = [["--cached"], ["--others"]];

async function matchesAnyFile({ reader }: Collected, pattern: string): Promise<boolean> {
  const matches = selector([pattern]);
  for (const listing of LISTINGS) {
    const files = await askGit(reader.repository ?? reader, "ls-files", "-z", ...listing);
    if (files?.split("\0").some((file) => file !== "" && matches(file))) return true;
  }
  return false;
}

export async function refuseUnknownPaths(collected: Collected): Promise<void> {
  const spelling = advice("Check its spelling.");
  for (const path of collected.unmatched) {
    const fullPath = join(collected.reader.root, path);
    if (diskMode(fullPath) !== null) continue;
    if (!/[*?]/.test(path)) {
      throw invalidInput(`${fullPath} does not exist, and is not in the change.`, spelling);
    }
    const isKnown = await matchesAnyFile(collected, path);
    if (!isKnown) throw invalidInput(`${fullPath} matches no file.`, spelling);
  }
}
