import { ClonstError } from "../../api/error.ts";
import { emptyResponse, lastWords } from "../common/cli.ts";
import type { RawOutput, Turn, TurnOutcome } from "../provider.ts";
import { forgetCache } from "./cache.ts";
import { CODEX } from "./cli.ts";
import { codexFailed, commandsCouldNotStart, guardRefused, sandboxOverridden } from "./errors.ts";
import { type Diagnosis, diagnoseStart, diagnoseTurn, lostSession } from "./failure.ts";
import { type Memo, memoSchema, type Notes, readNotes } from "./notes.ts";
import { OPTIONAL } from "./options.ts";
import { findRollout, readRollout, type RolloutTurn } from "./rollout.ts";
import { readStream, type Stream } from "./stream.ts";
import { NO_TOKENS, ownUsage } from "./usage.ts";

function rolloutOf(turn: Turn, notes: Notes, session: string | null): RolloutTurn | null {
  if (session === null || notes.codexHome === null) return null;
  if (turn.session !== null) return notes.rollout && readRollout(notes.rollout);
  const place = findRollout(notes.codexHome, session);
  return place && readRollout({ path: place.path, offset: 0 });
}

/** Some releases do not refuse a setting that they do not know, but say that they ignored it. */
function ignoredGuard({ notices }: Stream): string | undefined {
  const ignored = notices.flatMap((notice) => [
    ...notice.matchAll(/session-flags: `([^`]+)` is ignored/g),
  ]);
  return ignored
    .map(([, key = ""]) => key)
    .find((key) => ![...OPTIONAL].some((known) => `${known}.`.startsWith(`${key}.`)));
}

const noAnswer = (): Diagnosis => ({ error: ClonstError.from(emptyResponse(CODEX.title)) });

/** Null where the turn gave an answer that counts. */
function diagnose(
  turn: Turn,
  output: RawOutput,
  stream: Stream,
  notes: Notes,
  rollout: RolloutTurn | null,
): Diagnosis | null {
  const guard = ignoredGuard(stream);
  if (guard !== undefined) return { error: guardRefused(guard, notes.version), cause: "option" };
  if (rollout?.allowed === "writes" || (rollout?.allowed === "all reads" && notes.limitsReads)) {
    return {
      error: sandboxOverridden(
        `Codex ran in a sandbox that allowed ${rollout.allowed}, not in Clonst's, so its answer does not count.`,
      ),
    };
  }
  if (
    turn.session !== null &&
    stream.session !== null &&
    stream.session !== turn.session.toLowerCase()
  ) {
    return lostSession();
  }
  if (stream.end === "failed") return diagnoseTurn(stream.error ?? output.stderr, notes);
  const complaint =
    stream.complaints[0] ?? rollout?.complaints.find((line) => !stream.quoted.includes(line));
  if (complaint !== undefined) return { error: commandsCouldNotStart(lastWords(complaint)) };
  if (stream.end === "completed") {
    return stream.message?.trim() && !rollout?.endsInWork ? null : noAnswer();
  }
  if (output.exitCode === 0) return noAnswer();
  if (stream.session === null) return diagnoseStart(output.stderr, notes);
  return {
    error: codexFailed(
      stream.error ?? (output.stderr.trim() || "it ended in the middle of its turn."),
    ),
  };
}

/** Stdout shows a command quoted for its shell, so quotes are left out of the comparison. */
function allCommands(shown: string[], called: string[]): string[] {
  const bare = (command: string): string =>
    command.replace(/^\S*sh -l?c /, "").replaceAll(/['"\\]/g, "");
  const known = new Set(called.map(bare));
  return [...called, ...shown.filter((command) => !known.has(bare(command)))];
}

function instructionsAfter(
  memo: Memo,
  notes: Notes,
  answered: boolean,
  refused: boolean,
): Memo["instructions"] {
  // Refused with Codex's own system prompt too, so ours was not the cause.
  if (!notes.ownInstructions) return refused ? "untried" : memo.instructions;
  if (refused) return "refused";
  return answered ? "accepted" : memo.instructions;
}

export function read(turn: Turn, output: RawOutput): TurnOutcome {
  const notes = readNotes(turn.folder);
  const memo = memoSchema.parse(turn.memo);
  const stream = readStream(output.stdout);
  const rollout = rolloutOf(turn, notes, stream.session);
  const diagnosis = diagnose(turn, output, stream, notes, rollout);
  const cause = diagnosis?.cause;
  if (diagnosis?.error.kind === "sandbox_failed") forgetCache(turn.home);

  const isNew = turn.session === null || cause === "lost";
  const known = !isNew && memo.session === turn.session ? memo : null;
  const before = isNew ? NO_TOKENS : (rollout?.before ?? known?.totals ?? (rollout && NO_TOKENS));
  const readings = rollout?.totals.length
    ? rollout.totals
    : [stream.totals].filter((totals) => totals !== null);
  const usage = ownUsage(before, readings);
  const answered = stream.answered || (usage?.output_tokens ?? 0) > 0;
  const refusedAtOnce = cause === "refused" && !answered && (isNew || known?.totals === null);
  const session = cause === "lost" ? null : (stream.session ?? turn.session);
  const compacted = (known?.compacted ?? false) || (rollout?.compacted ?? stream.session !== null);
  return {
    message: diagnosis === null ? stream.message : null,
    failure: diagnosis?.error.failure ?? null,
    retryInNewSession:
      cause === "lost" || (cause === "full" && !isNew) || (refusedAtOnce && notes.ownInstructions),
    session,
    compacted,
    model: rollout?.model ?? notes.model,
    effort: rollout?.effort ?? notes.effort,
    usage,
    commands: allCommands(stream.commands, rollout?.commands ?? []),
    warnings: notes.warnings,
    quota: rollout?.quota ?? null,
    memo: {
      instructions: instructionsAfter(memo, notes, answered, refusedAtOnce),
      session,
      totals: readings.at(-1) ?? known?.totals ?? null,
      compacted: compacted && diagnosis !== null,
    } satisfies Memo,
    finished: stream.end !== null,
  };
}
