// Takes the snapshot of a call, where the review's last snapshot left off.

import { invalidInput } from "../../api/error.ts";
import { withApprovedMoves } from "../../approvals/moved-files.ts";
import type { OpenPast } from "../../approvals/past-of-call.ts";
import { movedSnapshot } from "../../approvals/repository/follow.ts";
import { afterMoves, type Move } from "../../approvals/repository/moves.ts";
import type { Settings } from "../../ledger/events.ts";
import { NOTHING_SHARED, withShared } from "../../settings/shared/resolve.ts";
import { MissingBlob } from "../../store/blobs.ts";
import type { FetchedPull } from "../../subject/changes/list-pull.ts";
import { keepFindingsInView, refuseOmittedFindings } from "../../subject/in-view/findings.ts";
import { loadSnapshot, type Snapshot } from "../../subject/snapshot.ts";
import { type Taken, takeSnapshot } from "../../subject/take.ts";
import { openProject } from "../access.ts";
import type { Workspace } from "../workspace.ts";
import type { Place } from "./settings.ts";
import { soundProjectAround } from "./shared-settings.ts";

function previousSnapshot({ journal, blobs }: Workspace, moves: readonly Move[]): Snapshot | null {
  const attempt = journal.found?.lastAttempt;
  return attempt ? movedSnapshot(moves, loadSnapshot(blobs, attempt.snapshot.key)) : null;
}

export async function snapshotFor(
  space: Workspace,
  settings: Settings,
  { cwd, moves, pull, openPast }: Place & { pull: FetchedPull | null; openPast: OpenPast },
): Promise<Taken> {
  const { content, target, project_path: projectPath } = settings;
  const { journal, blobs } = space;
  // Pasted text has no repository of its own, so it goes by the one that its author works in.
  const around = target
    ? null
    : await soundProjectAround(projectPath ?? afterMoves(moves, journal.found?.folder ?? cwd));
  const config = withShared(space.config, around?.shared ?? NOTHING_SHARED);
  try {
    const previous = previousSnapshot(space, moves);
    const taken = await takeSnapshot({
      content,
      target,
      pull,
      projectPath,
      isProjectOpen: (origin) => openProject(settings, origin, config) !== null,
      split: settings.split ?? config.split_large_changes,
      joinMoves: (collected) => withApprovedMoves(collected, previous, openPast),
      checkOmissions: (omitted) => refuseOmittedFindings(journal.found, previous, omitted),
      cwd,
      previous,
      config,
      blobs,
    });
    await keepFindingsInView(journal.found, { previous, next: taken.snapshot }, { config, blobs });
    return { ...taken, project: taken.project ?? around };
  } catch (error) {
    if (!(error instanceof MissingBlob)) throw error;
    // Without its pinned base, a later round could approve less than the whole change.
    throw invalidInput(`A stored snapshot of this review is gone: ${error.message}.`, {
      kind: "start_new_review",
    });
  }
}
