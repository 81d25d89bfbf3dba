// What a call needs to go on with a review whose project has moved.

import { resolve } from "node:path";
import type { ReviewRequest } from "../../api/request.ts";
import type { SnapshotSummary } from "../../api/subject.ts";
import { afterMoves, type Move } from "../../approvals/repository/moves.ts";
import type { Review } from "../../ledger/state.ts";
import { expandTilde } from "../../store/home.ts";

/** Where the author works now. A server's own folder may be any. */
export const folderOf = ({ target, project_path }: ReviewRequest, cwd: string): string =>
  resolve(cwd, expandTilde(target?.root || project_path || ""));

/** The open project's path is one of a round's inputs. A move alone must not cost a new round. */
export function projectAsJudged(
  review: Review | null,
  projectPath: string | null,
  { moves, snapshot }: { moves: readonly Move[]; snapshot: SnapshotSummary },
): string | null {
  const attempt = review?.rounds.at(-1)?.attempt;
  const earlierPath = attempt?.settings.project_path;
  if (!earlierPath || attempt.snapshot.subject_hash !== snapshot.subject_hash) return projectPath;
  return afterMoves(moves, earlierPath) === projectPath ? earlierPath : projectPath;
}
