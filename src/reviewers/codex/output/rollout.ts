// Codex's own record of a session. It alone shows compaction, quota and what a failed turn cost.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../../text/json.ts";
import { asList } from "../../common/events.ts";
import { at, textAt } from "../../common/json.ts";
import type { Quota } from "../../provider.ts";
import type { Totals } from "../memo.ts";
import { callsShell, type CommandResult, commandsIn, resultsIn } from "./tool-calls.ts";
import { quotaIn, totalsIn } from "./usage.ts";

export interface RolloutPlace {
  path: string;
  offset: number;
}

export interface RolloutTurn {
  /** The model that was asked for. */
  model: string | null;
  effort: string | null;
  /** What the sandbox that really ran allowed beyond Clonst's own profile. */
  allowed: "writes" | "all reads" | null;
  compacted: boolean;
  /** The session's totals before the turn, where the file shows them. */
  before: Totals | null;
  /** Its totals after each request of the turn. */
  totals: Totals[];
  quota: Quota | null;
  /** A tool was called after the last message. Stdout does not show every kind of call. */
  endsInWork: boolean;
  /** The ids of the calls that asked for the shell. */
  shellCalls: Set<unknown>;
  commands: string[];
  /** What those calls got. */
  results: CommandResult[];
}

/** Searches `sessions/YYYY/MM/DD`, newest first. */
function search(folder: string, ending: string, depth: number): string | null {
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch {
    return null;
  }
  for (const name of names.toSorted().toReversed()) {
    const path = join(folder, name);
    if (name.endsWith(ending)) return path;
    const found = depth > 0 ? search(path, ending, depth - 1) : null;
    if (found !== null) return found;
  }
  return null;
}

/** The session's file and its present size. */
export function findRollout(codexHome: string, session: string): RolloutPlace | null {
  const path = search(join(codexHome, "sessions"), `-${session.toLowerCase()}.jsonl`, 3);
  if (path === null) return null;
  return { path, offset: statSync(path, { throwIfNoEntry: false })?.size ?? 0 };
}

function lastTotals(earlier: Buffer): Totals | null {
  const hit = earlier.lastIndexOf('"total_token_usage":{');
  if (hit < 0) return null;
  const rest = earlier.subarray(earlier.lastIndexOf("\n", hit) + 1).toString();
  const line = rest.split("\n", 1)[0] ?? "";
  return totalsIn(at(parseJson(line), "payload", "info", "total_token_usage"));
}

function allowedBy(context: unknown): RolloutTurn["allowed"] {
  const mode = at(context, "sandbox_policy", "type");
  if (mode === "danger-full-access" || mode === "workspace-write") return "writes";
  const entries = asList(at(context, "permission_profile", "file_system", "entries"));
  if (entries.some((entry) => at(entry, "access") === "write")) return "writes";
  const opensRoot = (entry: unknown): boolean =>
    at(entry, "path", "value", "kind") === "root" && at(entry, "access") === "read";
  return entries.some(opensRoot) ? "all reads" : null;
}

function readResponseItem(turn: RolloutTurn, item: unknown): void {
  const kind = textAt(item, "type") ?? "";
  const callId = at(item, "call_id");
  if (kind.endsWith("_call")) {
    turn.endsInWork = true;
    turn.commands.push(...commandsIn(item));
    if (callsShell(item)) turn.shellCalls.add(callId);
  }
  if (kind.endsWith("_output") && turn.shellCalls.has(callId)) {
    turn.results.push(...resultsIn(item));
  }
  if (kind === "message" && at(item, "role") === "assistant") turn.endsInWork = false;
}

function readEntry(turn: RolloutTurn, type: string | null, payload: unknown): void {
  const kind = textAt(payload, "type");
  if (type === "compacted" || kind === "context_compacted") {
    turn.compacted = true;
  } else if (type === "turn_context") {
    turn.model = textAt(payload, "model") ?? turn.model;
    turn.effort = textAt(payload, "effort") ?? turn.effort;
    turn.allowed ??= allowedBy(payload);
  } else if (type === "response_item") {
    readResponseItem(turn, payload);
  } else if (kind === "token_count") {
    const totals = totalsIn(at(payload, "info", "total_token_usage"));
    if (totals !== null) turn.totals.push(totals);
    turn.quota = quotaIn(at(payload, "rate_limits")) ?? turn.quota;
  }
}

/** The turn that begins at `offset`. Null where the file is gone, or shows no turn in a known form. */
export function readRollout({ path, offset }: RolloutPlace): RolloutTurn | null {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    return null;
  }
  const turn: RolloutTurn = {
    model: null,
    effort: null,
    allowed: null,
    compacted: false,
    before: lastTotals(bytes.subarray(0, offset)),
    totals: [],
    quota: null,
    endsInWork: false,
    shellCalls: new Set(),
    commands: [],
    results: [],
  };
  let hasStarted = false;
  for (const line of bytes.subarray(offset).toString().split("\n")) {
    const entry = parseJson(line);
    const startsTurn = at(entry, "payload", "type") === "task_started";
    // By the time of a recovery, the user may have gone on in this session.
    if (startsTurn && hasStarted) break;
    hasStarted ||= startsTurn;
    readEntry(turn, textAt(entry, "type"), at(entry, "payload"));
  }
  return hasStarted || turn.model !== null ? turn : null;
}
