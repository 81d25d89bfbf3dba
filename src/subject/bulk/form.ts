// The forms in which a version of a file is shown in place of its plain text.

export const FORMS = [
  /** A notebook, as its cells' source. */
  "cells",
  /** A deleted file that is named, and whose text can be looked up. */
  "name_only",
  "lock_summary",
  /** A summary that leaves some changed fields out, so it approves no version of the file. */
  "partial_lock_summary",
] as const;
export type Form = (typeof FORMS)[number];

interface Sides {
  before: { form?: Form | undefined } | null;
  after: { form?: Form | undefined } | null;
}

export const formOf = ({ before, after }: Sides): Form | undefined => (after ?? before)?.form;

export function isLockSummary(file: Sides): boolean {
  const form = formOf(file);
  return form === "lock_summary" || form === "partial_lock_summary";
}

export const CELLS_NOTE = "notebook, shown as its cells' source without outputs or metadata";
export const LOCK_NOTE = "lock file, shown as a summary of its changes from the base";
