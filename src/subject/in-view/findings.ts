// A reviewer that is no longer shown a file takes its findings there as resolved. Such a round is refused.

import { join } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { ids } from "../../ledger/describe.ts";
import { type Finding, openFindings, type Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import { listSome } from "../../text/list.ts";
import { showPath } from "../paths.ts";
import { hasSameTarget, type Snapshot, type SnapshotFile, type Source } from "../snapshot.ts";
import { stillChanged } from "./still-changed.ts";

interface Rounds {
  previous: Snapshot | null;
  next: Snapshot;
}

const namesOf = ({ path, renamed_from }: SnapshotFile): string[] =>
  renamed_from === null ? [path] : [path, renamed_from];

const isOn = ({ file }: Finding, shown: SnapshotFile): boolean =>
  file !== null && namesOf(shown).includes(file);

function droppedFiles(previous: Snapshot, { origin }: Source, next: Snapshot): SnapshotFile[] {
  if (!next.source) return previous.files;
  const now = next.source.origin;
  // In another worktree of the same repository, the same name is the same file.
  const isSameRepository = now.repository !== null && now.repository === origin.repository;
  const root = isSameRepository ? origin.root : now.root;
  const shown = new Set(next.files.flatMap(namesOf).map((name) => join(root, name)));
  return previous.files.filter(({ path }) => !shown.has(join(origin.root, path)));
}

/** Throws where `next` leaves out a file that an open finding is about, and that still holds its change. */
export async function keepFindingsInView(
  review: Review | null,
  { previous, next }: Rounds,
  config: Config,
): Promise<void> {
  if (!review || !previous?.source) return;
  const { source } = previous;
  const isSameTarget = hasSameTarget(previous, next);
  const open = openFindings(review);
  // A finding that names no file of the subject may be about any of them.
  const general = open.filter((finding) => !previous.files.some((file) => isOn(finding, file)));
  const findingsOn = (file: SnapshotFile): Finding[] => [
    ...open.filter((finding) => isOn(finding, file)),
    ...(isSameTarget ? [] : general),
  ];
  const atStake = droppedFiles(previous, source, next).filter(
    (file) => findingsOn(file).length > 0,
  );
  if (atStake.length === 0) return;
  const hidden = await stillChanged(atStake, { source, next: next.source, isSameTarget, config });
  if (hidden.length === 0) return;

  const findings = [...new Set(hidden.flatMap(findingsOn))];
  const names = listSome(hidden.map(({ path }) => showPath(path)));
  throw invalidInput(
    `The reviewer could not rule on ${ids(findings)}: this round would leave out ${names}, ` +
      "where the change still stands.",
    { kind: isSameTarget ? "bring_files_back" : "keep_target" },
  );
}
