// The door for Claude Code's hooks.

import { readFileSync, writeSync } from "node:fs";
import * as z from "zod";
import { findHome, type Home } from "../store/home.ts";
import { type HookEvent, readEvent } from "./event.ts";
import { onPlan } from "./plan.ts";
import { onSessionStart } from "./session-start.ts";
import { onStop } from "./stop.ts";

/** Below the timeout in hooks.json, past which Claude Code would show the user an error. */
const GIVE_UP_MS = 8000;

const asContext = (text: string | null): object | null =>
  text === null ? null : { additionalContext: text };

const asRefusal = (reason: string | null): object | null =>
  reason === null ? null : { permissionDecision: "deny", permissionDecisionReason: reason };

async function answer(event: HookEvent, home: Home): Promise<object | null> {
  if (event.name === "SessionStart") return asContext(await onSessionStart(event, home));
  if (event.name === "Stop" && !event.isBusy) return asContext(await onStop(event, home));
  if (event.name === "PreToolUse" && event.plan !== null) {
    return asRefusal(await onPlan(event.plan, event, home));
  }
  return null;
}

/** Answers the event on stdin. Silence lets the author go on, and so does any failure. */
export async function runHook(): Promise<void> {
  if (process.env.CLONST_CHILD) return;
  // A hook reads a journal or two. Compiling their schemas would take longer than it saves.
  z.config({ jitless: true });
  const timer = setTimeout(() => process.exit(0), GIVE_UP_MS);
  try {
    const event = readEvent(readFileSync(0, "utf8"));
    const output = await answer(event, findHome());
    if (output) {
      const hookSpecificOutput = { hookEventName: event.name, ...output };
      writeSync(1, `${JSON.stringify({ hookSpecificOutput })}\n`);
    }
  } catch (error) {
    // Any other exit code would show the user an error.
    process.stderr.write(`Clonst's hook did nothing: ${String(error)}\n`);
  } finally {
    clearTimeout(timer);
  }
}
