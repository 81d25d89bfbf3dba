// The door for Claude Code's hooks. It runs after every turn, so each event loads only what it needs.
import { readFileSync, writeSync } from "node:fs";
import { findHome, type Home } from "../store/home.ts";
import { type HookEvent, readEvent } from "./event.ts";

/** Below the timeout in hooks.json, past which Claude Code would show the user an error. */
const GIVE_UP_MS = 8000;

async function answer(event: HookEvent, home: Home): Promise<object | null> {
  switch (event.name) {
    case "SessionStart": {
      const additionalContext = await (
        await import("./session-start.ts")
      ).onSessionStart(event, home);
      return additionalContext === null ? null : { additionalContext };
    }
    case "Stop": {
      if (event.isBusy) return null;
      const additionalContext = await (await import("./stop.ts")).onStop(event, home);
      return additionalContext === null ? null : { additionalContext };
    }
    case "PreToolUse": {
      if (event.plan === null) return null;
      const reason = await (await import("./plan.ts")).onPlan(event.plan, event, home);
      return reason === null
        ? null
        : { permissionDecision: "deny", permissionDecisionReason: reason };
    }
    default:
      return null;
  }
}

/** Answers the event on stdin. Silence lets the author go on, and so does any failure. */
export async function runHook(): Promise<void> {
  if (process.env.CLONST_CHILD) return;
  const timer = setTimeout(() => process.exit(0), GIVE_UP_MS);
  try {
    const event = readEvent(readFileSync(0, "utf8"));
    const output = await answer(event, findHome());
    if (output) {
      writeSync(
        1,
        `${JSON.stringify({ hookSpecificOutput: { hookEventName: event.name, ...output } })}\n`,
      );
    }
  } catch (error) {
    // Any other exit code would show the user an error.
    process.stderr.write(`Clonst's hook did nothing: ${String(error)}\n`);
  } finally {
    clearTimeout(timer);
  }
}
