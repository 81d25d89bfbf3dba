// What a round needs of GitHub. The code that reaches it is loaded only for a pull request.

import { ClonstError, invalidInput } from "../../api/error.ts";
import { tryAgain } from "../../api/hints.ts";
import type { Settings } from "../../ledger/events.ts";
import type { FetchedPull } from "../../subject/changes/list-pull.ts";
import { redact } from "../../subject/secrets/redact.ts";
import type { Workspace } from "../workspace.ts";

export interface PullInRound extends FetchedPull {
  /** The key of its title and description, as a stored text. */
  goal: string;
  warnings: string[];
}

const cancelled = (): ClonstError =>
  new ClonstError("cancelled", "The pull request was still being fetched. No reviewer was asked.", {
    hint: tryAgain(),
  });

/** Null for any other scope. */
export async function pullFor(
  { home, journal, blobs, config }: Workspace,
  { target, project_path }: Settings,
  { cwd, signal }: { cwd: string; signal?: AbortSignal },
): Promise<PullInRound | null> {
  const review = journal.found;
  const snapshot = review?.lastAttempt?.snapshot;
  const earlier = snapshot?.origin ?? null;
  const isPull = target?.scope === "pr";
  // A reviewer's session must never hold both a stranger's words and the user's own files.
  if (snapshot && isPull !== Boolean(earlier?.pull)) {
    throw invalidInput("One review cannot be both of a pull request and of other work.", {
      kind: "start_new_review",
    });
  }
  if (!isPull) return null;

  const { fetchPull } = await import("../../github/target.ts");
  const folder = target.root ?? project_path ?? review?.folder ?? cwd;
  const { words, ...fetched } = await fetchPull({ target, folder, earlier, home, signal }).catch(
    (error: unknown) => {
      throw signal?.aborted ? cancelled() : error;
    },
  );
  const { text, warnings } = await redact(words, "the pull request's description", config);
  return { ...fetched, goal: blobs.put(text), warnings };
}
