import { statSync } from "node:fs";
import type { Failure } from "../api/error.ts";
import { fullDiskBehind } from "./full-disk.ts";
import type { ReviewerProvider, Turn, TurnOutcome } from "./provider.ts";
import {
  type EndReason,
  MAX_OUTPUT_BYTES,
  type ProcessRecord,
  readFileUpToLimit,
  turnFiles,
} from "./turn-files.ts";

/** The outcome of a turn about which nothing is known but its failure, or its message. */
export const bareOutcome = (
  turn: Turn,
  failure: Failure | null,
  message: string | null = null,
): TurnOutcome => ({
  message: failure === null ? message : null,
  failure,
  retryInNewSession: false,
  session: turn.session,
  compacted: false,
  model: null,
  effort: null,
  usage: null,
  commands: [],
  warnings: [],
  quota: null,
  memo: turn.memo,
});

export function endedFailure({ reviewer, config }: Turn, reason: EndReason): Failure {
  switch (reason) {
    case "cancelled":
      return {
        kind: "cancelled",
        message: `The reviewer ${reviewer} was stopped before it had answered.`,
        hint: { kind: "retry_round" },
      };
    case "timeout":
      return {
        kind: "timeout",
        message: `The reviewer ${reviewer} did not finish within ${config.timeout_per_call_seconds} s and was ended.`,
        hint: {
          kind: "narrow_or_configure",
          change: "raise timeout_per_call_seconds in config.json",
          afterTimeout: true,
        },
      };
    case "overflow":
      return {
        kind: "exec_failed",
        message: `The reviewer ${reviewer} printed more than ${MAX_OUTPUT_BYTES / 2 ** 20} MiB, the limit for one turn.`,
        hint: { kind: "retry_then_doctor" },
      };
  }
}

export function hasOverflowed(folder: string): boolean {
  const { stdout, stderr } = turnFiles(folder);
  const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  return Math.max(sizeOf(stdout), sizeOf(stderr)) > MAX_OUTPUT_BYTES;
}

/** What the files of a turn say, once its process is gone. */
export function readOutcome(
  provider: ReviewerProvider,
  turn: Turn,
  { ended, exitCode }: ProcessRecord,
): TurnOutcome {
  const files = turnFiles(turn.folder);
  const outcome = provider.read(turn, {
    stdout: readFileUpToLimit(files.stdout),
    stderr: readFileUpToLimit(files.stderr),
    exitCode: exitCode ?? null,
  });
  const failedWith = (failure: Failure): TurnOutcome => ({
    ...outcome,
    message: null,
    failure,
    retryInNewSession: false,
  });
  // What lies past the limit was not read, and may take back what came before.
  if (ended === "overflow" || hasOverflowed(turn.folder)) {
    return failedWith(endedFailure(turn, "overflow"));
  }
  const { failure, finished } = outcome;
  if (failure === null) return outcome;
  const fullDisk = ended === "cancelled" ? null : fullDiskBehind(failure, turn.folder);
  if (fullDisk !== null) return failedWith(fullDisk);
  if (finished) return outcome;
  if (ended !== undefined) return failedWith(endedFailure(turn, ended));
  const looksCutOff = failure.kind === "exec_failed" || failure.kind === "empty_response";
  const diedUnseen = exitCode === undefined && looksCutOff;
  return diedUnseen ? failedWith(endedFailure(turn, "cancelled")) : outcome;
}
