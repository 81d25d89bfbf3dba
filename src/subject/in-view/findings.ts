// A reviewer that is no longer shown a change takes its findings there as resolved. Such a round is refused.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { invalidInput } from "../../api/error.ts";
import type { Omission } from "../../api/subject.ts";
import { ids } from "../../ledger/describe.ts";
import { type Finding, openFindings, type Review } from "../../ledger/state.ts";
import type { Config } from "../../settings/schema.ts";
import type { Blobs } from "../../store/blobs.ts";
import { listSome } from "../../text/list.ts";
import { showPath } from "../paths.ts";
import { hasSameTarget, type Snapshot, type SnapshotFile, type Source } from "../snapshot.ts";
import { hiddenByBase } from "./moved-base.ts";
import { stillChanged } from "./still-changed.ts";

interface Rounds {
  previous: Snapshot | null;
  next: Snapshot;
}

/** From the subject of the last round to that of the next. */
interface Transition {
  open: Finding[];
  previous: Snapshot;
  /** Where `previous` was read. */
  source: Source;
  next: Snapshot;
  isSameTarget: boolean;
  /** The call names another target, or excludes other files. */
  mayBeNarrower: boolean;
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

/** The open findings that may be about `file`. One that names no file of the subject may be about any. */
function findingsAbout(
  file: SnapshotFile,
  { open, previous, mayBeNarrower }: Transition,
): Finding[] {
  const isGeneral = (finding: Finding): boolean =>
    !previous.files.some((each) => isOn(finding, each));
  return open.filter((finding) => isOn(finding, file) || (mayBeNarrower && isGeneral(finding)));
}

const listPaths = (files: readonly SnapshotFile[]): string =>
  listSome(files.map(({ path }) => showPath(path)));

const leavesOut = (findings: readonly Finding[], files: readonly SnapshotFile[]): string =>
  `The reviewer could not rule on ${ids(findings)}: this round would leave out ${listPaths(files)}, ` +
  "where the change still stands.";

async function refuseDroppedFiles(transition: Transition, config: Config): Promise<void> {
  const { previous, source, next, isSameTarget } = transition;
  const atStake = droppedFiles(previous, source, next).filter(
    (file) => findingsAbout(file, transition).length > 0,
  );
  if (atStake.length === 0) return;
  const hidden = await stillChanged(atStake, { source, next: next.source, isSameTarget, config });
  if (hidden.length === 0) return;

  const findings = [...new Set(hidden.flatMap((file) => findingsAbout(file, transition)))];
  throw invalidInput(leavesOut(findings, hidden), {
    kind: isSameTarget ? "bring_files_back" : "keep_target",
  });
}

/** "Nothing to review" can pass a hook or a job, so it is no answer while a finding's file is omitted. */
export function refuseOmittedFindings(
  review: Review | null,
  previous: Snapshot | null,
  omitted: readonly Omission[],
): void {
  if (!review || !previous) return;
  const hidden = previous.files.filter(({ path }) => omitted.some(({ file }) => file === path));
  const findings = openFindings(review).filter((finding) =>
    hidden.some((file) => finding.file === null || isOn(finding, file)),
  );
  if (findings.length === 0) return;
  throw invalidInput(leavesOut(findings, hidden), { kind: "bring_files_back" });
}

function refuseHidingBase(transition: Transition, blobs: Blobs): void {
  const { previous, source, next, isSameTarget } = transition;
  const files: SnapshotFile[] = [];
  const findings = new Set<Finding>();
  const nextFiles = new Map(
    next.files.flatMap((file) => namesOf(file).map((name) => [name, file] as const)),
  );
  for (const file of previous.files) {
    const nextFile = nextFiles.get(file.path);
    if (!nextFile) continue;
    const hidden = hiddenByBase(
      findingsAbout(file, transition),
      { previous: file, next: nextFile },
      { blobs, isRebased: isSameTarget },
    );
    if (hidden.length > 0) files.push(file);
    for (const finding of hidden) findings.add(finding);
  }
  if (files.length === 0) return;

  const { base } = source.origin;
  throw invalidInput(
    `The reviewer could not rule on ${ids([...findings])}: this round would compare ${listPaths(files)} ` +
      "with a newer base, which already holds the lines in question.",
    base === null ? { kind: "keep_target" } : { kind: "keep_base", base },
  );
}

/** Throws where `next` no longer shows a change that an open finding is about, and that still stands. */
export async function keepFindingsInView(
  review: Review | null,
  { previous, next }: Rounds,
  { config, blobs }: { config: Config; blobs: Blobs },
): Promise<void> {
  if (!review || !previous?.source) return;
  const open = openFindings(review);
  if (open.length === 0) return;
  const isSameTarget = hasSameTarget(previous, next);
  const { source } = previous;
  const excludesAlike = isDeepStrictEqual(source.target.exclude, next.source?.target.exclude);
  const mayBeNarrower = !isSameTarget || !excludesAlike;
  const transition = { open, previous, source, next, isSameTarget, mayBeNarrower };
  await refuseDroppedFiles(transition, config);
  refuseHidingBase(transition, blobs);
}
