import { statSync } from "node:fs";
import type { Failure } from "../api/error.ts";
import { advice, several, tryAgain } from "../api/hints.ts";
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
        hint: several(
          tryAgain(),
          advice("If it happens again, the raw output of this review may show why."),
        ),
      };
  }
}

export function hasOverflowed(folder: string): boolean {
  const { stdout, stderr } = turnFiles(folder);
  return [stdout, stderr].some(
    (path) => (statSync(path, { throwIfNoEntry: false })?.size ?? 0) > MAX_OUTPUT_BYTES,
  );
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
  const endedBy = (reason: EndReason): TurnOutcome => ({
    ...outcome,
    message: null,
    failure: endedFailure(turn, reason),
    retryInNewSession: false,
  });
  // What lies past the limit was not read, and may take back what came before.
  if (ended === "overflow" || hasOverflowed(turn.folder)) return endedBy("overflow");
  if (outcome.failure === null || outcome.finished) return outcome;
  if (ended !== undefined) return endedBy(ended);
  const looksCutOff =
    outcome.failure.kind === "exec_failed" || outcome.failure.kind === "empty_response";
  return exitCode === undefined && looksCutOff ? endedBy("cancelled") : outcome;
}
