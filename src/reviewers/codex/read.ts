import type { RawOutput, Turn, TurnOutcome } from "../provider.ts";
import { forgetCache } from "./cache.ts";
import { type LaunchRecord, readLaunchRecord } from "./launch-record.ts";
import { type Memo, memoSchema, type Totals } from "./memo.ts";
import { diagnose, type Evidence } from "./output/diagnose.ts";
import { findRollout, readRollout, type RolloutTurn } from "./output/rollout.ts";
import { readStream, type Stream } from "./output/stream.ts";
import { NO_TOKENS, ownUsage } from "./output/usage.ts";

function rolloutOf(turn: Turn, launch: LaunchRecord, session: string | null): RolloutTurn | null {
  if (session === null || launch.codexHome === null) return null;
  if (turn.session !== null) return launch.rollout && readRollout(launch.rollout);
  const place = findRollout(launch.codexHome, session);
  return place && readRollout({ path: place.path, offset: 0 });
}

/** Stdout shows a command quoted for its shell, so quotes are left out of the comparison. */
function allCommands({ stream, rollout }: Evidence): string[] {
  const bare = (command: string): string =>
    command.replace(/^\S*sh -l?c /, "").replaceAll(/['"\\]/g, "");
  const called = rollout?.commands ?? [];
  const known = new Set(called.map(bare));
  const shown = [...stream.commands.values()];
  return [...called, ...shown.filter((command) => !known.has(bare(command)))];
}

/** The provider may have another model answer. The rollout still names the one that was asked for. */
function rerouteIn({ notices }: Stream): { model: string; warning: string } | null {
  const notice = notices.findLast((text) => text.startsWith("model rerouted: ")) ?? "";
  const [, asked, model, reason = ""] = /: (\S+) -> (\S+)(.*)/.exec(notice) ?? [];
  if (model === undefined) return null;
  return { model, warning: `Codex's provider had ${model} answer in place of ${asked}${reason}.` };
}

/** The totals of a resumed session before this turn. Null where they are unknown. */
function totalsBefore(rollout: RolloutTurn | null, memo: Memo | null): Totals | null {
  const recorded = rollout?.before ?? memo?.totals;
  if (recorded) return recorded;
  return rollout === null ? null : NO_TOKENS;
}

function totalsDuring({ stream, rollout }: Evidence): Totals[] {
  if (rollout !== null && rollout.totals.length > 0) return rollout.totals;
  return stream.totals === null ? [] : [stream.totals];
}

function instructionsAfter(
  before: Memo["instructions"],
  turn: { ownInstructions: boolean; answered: boolean; refused: boolean },
): Memo["instructions"] {
  // Where Codex's own system prompt is refused too, Clonst's was not the cause.
  if (turn.refused) return turn.ownInstructions ? "refused" : "untried";
  return turn.ownInstructions && turn.answered ? "accepted" : before;
}

export function read(turn: Turn, output: RawOutput): TurnOutcome {
  const launch = readLaunchRecord(turn.folder);
  const stream = readStream(output.stdout);
  const rollout = rolloutOf(turn, launch, stream.session);
  const evidence = { launch, stream, rollout };
  const { failure = null, cause } = diagnose(turn, output, evidence) ?? {};
  if (failure?.kind === "sandbox_failed") forgetCache(turn.home);

  const memo = memoSchema.parse(turn.memo);
  const isLost = cause === "session lost";
  const isNew = turn.session === null || isLost;
  const sessionMemo = !isNew && memo.session === turn.session ? memo : null;
  const session = isLost ? null : (stream.session ?? turn.session);

  const totals = totalsDuring(evidence);
  const usage = ownUsage(isNew ? NO_TOKENS : totalsBefore(rollout, sessionMemo), totals);
  const answered = stream.answered || (usage?.output_tokens ?? 0) > 0;
  const isFirstRequest = !answered && (isNew || sessionMemo?.totals === null);
  const refused = cause === "instructions refused" && isFirstRequest;
  const { ownInstructions } = launch;
  // A turn that began and left no rollout may have been compacted.
  const compactedNow = rollout?.compacted ?? stream.session !== null;
  const compacted = compactedNow || sessionMemo?.compacted === true;
  const reroute = rerouteIn(stream);
  return {
    message: failure === null ? stream.message : null,
    failure,
    retryInNewSession:
      isLost || (cause === "session full" && !isNew) || (refused && ownInstructions),
    session,
    compacted,
    model: reroute?.model ?? rollout?.model ?? launch.model,
    effort: rollout?.effort ?? launch.effort,
    usage,
    commands: allCommands(evidence),
    warnings: reroute === null ? launch.warnings : [...launch.warnings, reroute.warning],
    quota: rollout?.quota ?? null,
    memo: {
      instructions: instructionsAfter(memo.instructions, { ownInstructions, answered, refused }),
      session,
      totals: totals.at(-1) ?? sessionMemo?.totals ?? null,
      compacted: compacted && failure !== null,
    } satisfies Memo,
    finished: stream.end !== null,
  };
}
