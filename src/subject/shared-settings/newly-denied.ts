// A change could hide any file by adding it to `deny_read`. Such a file is not sent, but it is not
// exempt either, until the pattern is in the base.

import type { Omission } from "../../api/subject.ts";
import type { Entry } from "../git/entries.ts";
import { type Omits, REASON } from "../omissions.ts";

interface Denials {
  forbidden: Omits;
  /** Without the patterns that the base does not hold yet. */
  forbiddenInBase: Omits;
}

export function markNewlyDenied(
  omitted: readonly Omission[],
  entries: readonly Entry[],
  { forbidden, forbiddenInBase }: Denials,
): Omission[] {
  const isNew = (path: string): boolean => forbidden(path) !== null && !forbiddenInBase(path);
  const deletesSuchFile = entries.some(({ path, after }) => !after && isNew(path));
  function isNewlyDenied({ file, reason }: Omission): boolean {
    if (reason === REASON.renamedSecret) return deletesSuchFile;
    // A submodule is listed by its name, and matched as a folder.
    return reason === REASON.denied && !forbiddenInBase(file) && (isNew(file) || isNew(`${file}/`));
  }
  return omitted.map((each) =>
    isNewlyDenied(each) ? { ...each, reason: REASON.newlyDenied } : each,
  );
}
