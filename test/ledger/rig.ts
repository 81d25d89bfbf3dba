// The real path of a round, on a real home. Only the reviewers' programs are replaced, by a function.

import { readFileSync } from "node:fs";
import { ClonstError } from "../../src/api/error.ts";
import { toolResult } from "../../src/mcp/result/status.ts";
import { bareOutcome } from "../../src/reviewers/outcome.ts";
import { runRound } from "../../src/round/run-round.ts";
import { loadConfig } from "../../src/settings/load.ts";
import { homeAt, journalPath } from "../../src/store/home.ts";
import { Journal } from "../../src/store/journal.ts";
import { createSandbox } from "../support/sandbox.ts";

export const CHECKPOINT_EVERY = 4;

export const failing = (kind, more = {}) => ({
  failure: { kind, message: `It failed (${kind}).`, hint: { kind: "advice", text: "Try again." } },
  ...more,
});

/** A reply is an answer, a raw message, or the fields of a turn's outcome. A null message times out. */
function outcomeOf(turn, reply) {
  if (typeof reply === "string") return outcomeOf(turn, { message: reply });
  if ("verdict" in reply) return outcomeOf(turn, JSON.stringify(reply));
  const fields = reply.message === null ? { ...reply, ...failing("timeout") } : reply;
  return { ...bareOutcome(turn, null), session: turn.session ?? "session", ...fields };
}

function rigIn(sandbox) {
  const home = homeAt(sandbox.clonstHome);
  const signal = new AbortController().signal;
  const turns = [];
  let threadId;

  /** `replies` is a function of the turn, or a list that is gone through in a circle. */
  async function call(request, replies: any = []) {
    let count = 0;
    async function runTurn(turn) {
      turns.push(turn);
      const reply = Array.isArray(replies) ? replies[count++ % replies.length] : replies;
      return outcomeOf(turn, typeof reply === "function" ? await reply(turn) : reply);
    }
    const onStart = (id) => void (threadId = id);
    const resolved = loadConfig(home);
    const caller = { home, resolved, cwd: sandbox.project, author: null, signal, onStart, runTurn };
    try {
      return toolResult(await runRound({ ...request, thread_id: threadId }, caller));
    } catch (error) {
      if (!(error instanceof ClonstError) || error.kind === "internal") throw error;
      return { status: "error", kind: error.kind, message: error.message, hint: error.hint };
    }
  }

  const review = () => new Journal(home, threadId).review;
  const journalText = () => readFileSync(journalPath(home, threadId), "utf8");
  const events = () => JSON.parse(`[${journalText().trim().split("\n").join(",")}]`);
  return { sandbox, call, turns, review, events, journalText };
}

/** Returns a function that gives a rig for one more review in the same home. */
export function reviewRigs(t, config = {}) {
  const sandbox = createSandbox(t);
  sandbox.configure({ suggested_max_rounds: CHECKPOINT_EVERY, ...config });
  return () => rigIn(sandbox);
}

export const reviewRig = (t, config = {}) => reviewRigs(t, config)();
