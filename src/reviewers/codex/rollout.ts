// Codex's own record of a session. It alone shows the real model, compaction, quota and what a failed turn cost.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { parseJson } from "../../text/json.ts";
import { isoTime } from "../common/cli.ts";
import { listOf } from "../common/events.ts";
import { at, numberAt, textAt } from "../common/json.ts";
import type { Totals } from "./notes.ts";
import { commandsIn, complaintsIn } from "./tool-calls.ts";
import { totalsIn } from "./usage.ts";

export interface RolloutPlace {
  path: string;
  offset: number;
}

export interface RolloutTurn {
  model: string | null;
  effort: string | null;
  /** What the sandbox that really ran allowed beyond Clonst's own profile. */
  allowed: "writes" | "all reads" | null;
  compacted: boolean;
  /** The session's totals before the turn, where the file shows them. */
  before: Totals | null;
  /** Its totals after each request of the turn. */
  totals: Totals[];
  quota: { used_percent: number; resets_at: string | null } | null;
  /** A tool was called after the last message. Stdout does not show every kind of call. */
  endsInWork: boolean;
  commands: string[];
  complaints: string[];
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
    const found = name.endsWith(ending) ? path : depth > 0 ? search(path, ending, depth - 1) : null;
    if (found !== null) return found;
  }
  return null;
}

/** The session's file and its present size. */
export function findRollout(codexHome: string, session: string): RolloutPlace | null {
  const path = search(join(codexHome, "sessions"), `-${session.toLowerCase()}.jsonl`, 3);
  return path === null
    ? null
    : { path, offset: statSync(path, { throwIfNoEntry: false })?.size ?? 0 };
}

/** The fuller of the short and the long window. */
function quotaIn(limits: unknown): RolloutTurn["quota"] {
  const windows = ["primary", "secondary"].flatMap((name) => {
    const used = numberAt(limits, name, "used_percent");
    const resets = numberAt(limits, name, "resets_at");
    return used === null
      ? []
      : [{ used_percent: used, resets_at: resets === null ? null : isoTime(resets * 1000) }];
  });
  return windows.toSorted((a, b) => b.used_percent - a.used_percent)[0] ?? null;
}

function lastTotals(earlier: Buffer): Totals | null {
  const hit = earlier.lastIndexOf('"total_token_usage":{');
  if (hit < 0) return null;
  const line =
    earlier
      .subarray(earlier.lastIndexOf("\n", hit) + 1)
      .toString()
      .split("\n", 1)[0] ?? "";
  return totalsIn(at(parseJson(line), "payload", "info", "total_token_usage"));
}

function allowedBy(context: unknown): RolloutTurn["allowed"] {
  if (
    /^(danger-full-access|workspace-write)$/.test(textAt(context, "sandbox_policy", "type") ?? "")
  ) {
    return "writes";
  }
  const entries = listOf(at(context, "permission_profile", "file_system", "entries"));
  const opensRoot = (entry: unknown): boolean =>
    at(entry, "path", "value", "kind") === "root" && at(entry, "access") === "read";
  return entries.some(opensRoot) ? "all reads" : null;
}

function apply(turn: RolloutTurn, type: string | null, payload: unknown): void {
  const kind = textAt(payload, "type") ?? "";
  if (type === "compacted" || kind === "context_compacted") turn.compacted = true;
  if (type === "turn_context") {
    turn.model = textAt(payload, "model") ?? turn.model;
    turn.allowed ??= allowedBy(payload);
    turn.effort = textAt(payload, "effort") ?? turn.effort;
  } else if (type === "response_item") {
    if (kind.endsWith("_call")) {
      turn.endsInWork = true;
      turn.commands.push(...commandsIn(payload));
    }
    if (kind.endsWith("_output")) turn.complaints.push(...complaintsIn(payload));
    if (kind === "message" && at(payload, "role") === "assistant") turn.endsInWork = false;
  } else if (kind === "token_count") {
    const totals = totalsIn(at(payload, "info", "total_token_usage"));
    if (totals !== null) turn.totals.push(totals);
    turn.quota = quotaIn(at(payload, "rate_limits")) ?? turn.quota;
  }
}

/** The turn that begins at `offset`. Null where the file is gone, or shows no turn in a form that is known. */
export function readRollout({ path, offset }: RolloutPlace): RolloutTurn | null {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch {
    return null;
  }
  const before = lastTotals(bytes.subarray(0, offset));
  const turn: RolloutTurn = {
    model: null,
    effort: null,
    allowed: null,
    compacted: false,
    before,
    totals: [],
    quota: null,
    endsInWork: false,
    commands: [],
    complaints: [],
  };
  let starts = 0;
  for (const line of bytes.subarray(offset).toString().split("\n")) {
    const entry = parseJson(line);
    // By the time of a recovery, the user may have gone on in this session.
    if (at(entry, "payload", "type") === "task_started" && ++starts > 1) break;
    apply(turn, textAt(entry, "type"), at(entry, "payload"));
  }
  return starts === 0 && turn.model === null ? null : turn;
}
