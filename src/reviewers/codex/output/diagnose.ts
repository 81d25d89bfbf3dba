// Decides whether a turn's answer counts.

import type { ClonstError } from "../../../api/error.ts";
import { lastWords } from "../../common/cli.ts";
import { emptyResponse } from "../../common/failures.ts";
import type { RawOutput, Turn } from "../../provider.ts";
import { CODEX } from "../cli.ts";
import * as errors from "../errors.ts";
import type { LaunchRecord } from "../launch-record.ts";
import { OPTIONAL } from "../options.ts";
import { overruledIn } from "../sandbox/dry-start.ts";
import { type CodexDiagnosis, diagnoseStart, diagnoseTurn, lostSession } from "./failure.ts";
import type { RolloutTurn } from "./rollout.ts";
import type { Stream } from "./stream.ts";
import { showsARun } from "./tool-calls.ts";

/** All that is known of a turn that has ended. */
export interface Evidence {
  launch: LaunchRecord;
  stream: Stream;
  rollout: RolloutTurn | null;
}

/** Some releases do not refuse a key that they do not know, but say that they ignored it. */
function ignoredGuard({ notices }: Stream): string | undefined {
  const matches = notices.join("\n").matchAll(/session-flags: `([^`]+)` is ignored/g);
  const ignored = Array.from(matches, (match) => match[1] ?? "");
  const isOptional = (key: string): boolean =>
    [...OPTIONAL].some((optional) => `${optional}.`.startsWith(`${key}.`));
  return ignored.find((key) => !isOptional(key));
}

/** What the reviewer could do beyond what was proved before the turn. */
function excessRights({ launch, stream, rollout }: Evidence): string | null {
  if (launch.hasNoFiles) return stream.reachedFiles ? "access to files" : null;
  if (rollout?.allowed === "all reads" && !launch.limitsReads) return null;
  return rollout?.allowed ?? null;
}

function brokenGuard(evidence: Evidence): ClonstError | null {
  const guard = ignoredGuard(evidence.stream);
  if (guard !== undefined) return errors.guardRefused(guard, evidence.launch.version);
  const rights = excessRights(evidence);
  if (rights === null) return null;
  const overruled = overruledIn(evidence.stream.notices.join("\n"));
  if (overruled !== null) return errors.overruledByWorkspace(overruled);
  return errors.sandboxOverridden(
    `Codex ran in a sandbox that allowed ${rights}, not in Clonst's, so its answer does not count.`,
  );
}

/** Codex exits 0 when no command can start, and the reviewer then judges code that it never read. */
function deadShell({ stream, rollout }: Evidence): ClonstError | null {
  const triedShell = stream.commands.size > 0 || (rollout?.shellCalls.size ?? 0) > 0;
  if (!triedShell) return null;
  const commands = [...stream.commands.values(), ...(rollout?.commands ?? [])];
  const results = [...stream.results, ...(rollout?.results ?? [])];
  if (results.some((result) => showsARun(result, commands))) return null;
  const said = results.map(({ output }) => lastWords(output)).find(Boolean);
  return errors.commandsDidNotRun(said ?? "Codex shows no result for any of them.");
}

const noAnswer = (): CodexDiagnosis => ({ failure: emptyResponse(CODEX.title) });

/** Null where the turn gave an answer that counts. */
export function diagnose(turn: Turn, output: RawOutput, evidence: Evidence): CodexDiagnosis | null {
  const { launch, stream, rollout } = evidence;
  const broken = brokenGuard(evidence);
  if (broken !== null) return { failure: broken.failure };
  const askedSession = turn.session?.toLowerCase();
  if (askedSession && stream.session && stream.session !== askedSession) return lostSession();
  if (stream.end === "failed") return diagnoseTurn(stream.error ?? output.stderr, launch);
  if (stream.end === "completed") {
    const dead = turn.projectPath ? deadShell(evidence) : null;
    if (dead !== null) return { failure: dead.failure };
    return stream.message?.trim() && !rollout?.endsInWork ? null : noAnswer();
  }
  if (output.exitCode === 0) return noAnswer();
  if (stream.session === null) return diagnoseStart(output.stderr, launch);
  const said = stream.error ?? (output.stderr.trim() || "it ended in the middle of its turn.");
  return { failure: errors.codexFailed(said, { kind: "retry_then_doctor" }) };
}
