import type { Failure } from "../api/error.ts";
import type { Hint } from "../api/hints.ts";
import type { Usage } from "../api/usage.ts";
import type { Config } from "../settings/schema.ts";
import type { Home } from "../store/home.ts";

/** One prompt for one reviewer. Recovery after a crash builds the same value again from the journal. */
export interface Turn {
  reviewer: string;
  /** This turn's own folder, which exists and holds the prompt and the raw output. */
  folder: string;
  /** A path that is this conversation's for the whole review. It may not exist yet. */
  workFolder: string;
  prompt: string;
  /** The JSON Schema of the answer. The prompt shows the shape too. */
  schema: object;
  /** The session to resume. Null starts a new one. */
  session: string | null;
  /** A real path that the reviewer may read with its own tools. Null where it has none. */
  projectPath: string | null;
  /** Absolute paths that the review leaves out as secret, beyond those that `deny_read` matches. */
  withheld?: readonly string[];
  /** What the conversation's latest turn left for the next, whichever session that was in. */
  memo: Record<string, unknown>;
  /** When the reviewer is ended, if the machine stays awake. In milliseconds since the epoch. */
  deadline: number;
  /** The effort that the user chose for this review, for a reviewer that has no setting for it. */
  effort?: string | undefined;
  config: Config;
  home: Home;
}

/** A project that a reviewer is to read with its own tools. */
export interface ShellProject extends Pick<Turn, "withheld" | "config" | "home"> {
  projectPath: string;
}

/** How to start a turn's process. */
export interface Launch {
  program: string;
  args: string[];
  cwd: string;
  /** The whole environment. The runner adds `CLONST_CHILD`. */
  env: NodeJS.ProcessEnv;
  /** Goes on stdin ahead of the prompt. */
  promptPrefix?: string;
}

export interface RawOutput {
  stdout: string;
  stderr: string;
  /** Null where a signal ended the process, or nobody saw it end. */
  exitCode: number | null;
}

export interface Quota {
  used_percent: number;
  resets_at: string | null;
}

export interface TurnOutcome {
  /** The last message of a turn that completed. Null exactly where `failure` is set. */
  message: string | null;
  failure: Failure | null;
  /** A new session would not fail so: this one is lost or full, or its instructions were refused. */
  retryInNewSession: boolean;
  /** Null for a reviewer that keeps none. */
  session: string | null;
  /** Earlier prompts of the session may have been summarised or cut. True in doubt. */
  compacted: boolean;
  model: string | null;
  effort: string | null;
  /** This turn's own share. */
  usage: Usage | null;
  /** What the reviewer ran or opened, one entry for each. */
  commands: string[];
  /** Also the record of a weaker sandbox. */
  warnings: string[];
  quota: Quota | null;
  memo: Record<string, unknown>;
  /** The program reported the end of the turn, so its failure stands even if nobody saw it exit. */
  finished?: boolean;
}

export interface Health {
  available: boolean;
  version: string | null;
  /** Null where the program cannot tell. */
  logged_in: boolean | null;
  /** What the user must do, where something is wrong. */
  hint: Hint | null;
}

export interface ReviewerProvider {
  /** Such as `openai`. Null where unknown. */
  vendor: string | null;
  /** Whether the reviewer has tools of its own that can be kept from a project's secrets. */
  readsProject: boolean;
  /** Writes what the program needs. Throws where it cannot run within Clonst's promises. */
  prepare(turn: Turn, signal: AbortSignal): Promise<Launch>;
  /** Also gets cut-off output, and may run in another process than `prepare` did. Never throws. */
  read(turn: Turn, output: RawOutput): TurnOutcome;
  /** What a line of stdout says that the reviewer is doing, in a few words. */
  activity(line: string): string | null;
  /** Starts no model. */
  health(config: Config): Promise<Health>;
  /**
   * Why the reviewer's own tools cannot be confined to this project, here and in this account.
   * Null where they can, or where the turn will fail for another reason. Starts no model.
   */
  whyShellIsUnsafe?(project: ShellProject, signal?: AbortSignal): Promise<Failure | null>;
  /** Null where a review without a shell keeps its promises on this machine. Starts no model. */
  checkSandbox?(home: Home): Promise<Failure | null>;
}
