import { ClonstError, toClonstError } from "../api/error.ts";
import type { Attempt } from "../ledger/state.ts";
import { runTurn } from "../reviewers/run-turn.ts";
import { configForRound, refusalOf, type ResolvedConfig } from "../settings/resolve.ts";
import type { Config } from "../settings/schema.ts";
import { withDenials } from "../settings/shared/resolve.ts";
import { openBlobs } from "../store/blobs.ts";
import type { Home } from "../store/home.ts";
import type { Journal } from "../store/journal.ts";

/** Who asks for a round, through either door. */
export interface Caller {
  home: Home;
  cwd: string;
  /** Read once, when the call came in. */
  resolved: ResolvedConfig;
  /** The MCP client's name. Null for the command line. */
  author: string | null;
  signal: AbortSignal;
  onActivity?: (text: string) => void;
  /** Reviewers are starting for this call, which is recorded. */
  onStart?: (threadId: string) => void;
  /** A reviewer is starting to finish an earlier, interrupted round. This call is not recorded yet. */
  onRecover?: (threadId: string) => void;
  /** False once the caller has stopped waiting, so the result is still to be collected. */
  isWaiting?: () => boolean;
  /** Takes the place of the reviewers' programs, for a test of the path around them. */
  runTurn?: typeof runTurn;
}

export type Watcher = Pick<Caller, "signal" | "onActivity">;

/** One review's files and the settings of this call. */
export interface Workspace {
  home: Home;
  journal: Journal;
  blobs: ReturnType<typeof openBlobs>;
  config: Config;
  /** Set where the settings leave open what may be sent. No reviewer may start then. */
  refusal: ClonstError | null;
  runTurn: typeof runTurn;
  /** For this call's result alone. */
  warnings: string[];
}

export const openWorkspace = (
  home: Home,
  journal: Journal,
  resolved: ResolvedConfig,
): Workspace => ({
  home,
  journal,
  blobs: openBlobs(home, journal.threadId),
  runTurn,
  config: configForRound(resolved),
  refusal: refusalOf(resolved),
  warnings: [...resolved.warnings],
});

/** The user's settings, with what the repository denied and excluded when the attempt began. */
export const configIn = ({ config }: Workspace, attempt: Attempt | null): Config => ({
  ...withDenials(config, attempt?.shared_deny_read ?? []),
  exclude: [...config.exclude, ...(attempt?.shared_exclude ?? [])],
});

export function aboutReview(error: unknown, threadId: string | undefined): ClonstError {
  const known = toClonstError(error);
  known.threadId = threadId;
  return known;
}

export const busyError = (): ClonstError =>
  new ClonstError(
    "busy",
    "A round of this review is still running, on an earlier submission. This one was not recorded.",
    {
      hint: { kind: "round_running" },
    },
  );
