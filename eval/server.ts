import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { ClonstError } from "../src/api/error.ts";
import type { ReviewRequest } from "../src/api/request.ts";
import type { ReviewResult } from "../src/api/result-schema.ts";
import type { Config } from "../src/settings/schema.ts";

export const PROGRAM = join(import.meta.dirname, "..", "dist", "index.js");

export type Review = (request: ReviewRequest) => Promise<ReviewResult>;

const WAIT_SECONDS = 30;

// Only the settings that say how to run a reviewer. A fallback would be scored under another's name.
const INHERITED = [
  "codex_model",
  "codex_reasoning_effort",
  "codex_sandbox",
  "project_reads",
  "claude_model",
  "gemini_model",
  "command_reviewers",
  "timeout_per_call_seconds",
] as const;

/** The built server, with the user's own logins and a home of its own. */
export async function startServer(
  home: string,
  config: Config,
): Promise<{ review: Review; close(): Promise<void> }> {
  mkdirSync(home, { mode: 0o700 });
  writeFileSync(
    join(home, "config.json"),
    JSON.stringify(Object.fromEntries(INHERITED.map((key) => [key, config[key]]))),
  );
  const client = new Client({ name: "clonst-eval", version: "1" });
  const env = { ...process.env, CLONST_HOME: home };
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [PROGRAM, "mcp"], env }),
  );

  async function call(name: string, request: object) {
    const answer = await client.callTool({
      name,
      arguments: { ...request, wait_seconds: WAIT_SECONDS },
    });
    const result = JSON.parse(answer.content[0].text);
    if (answer.isError) throw ClonstError.from(result);
    return result;
  }

  return {
    async review(request) {
      let result = await call("clonst_review", request);
      while (result.status === "running") {
        result = await call("clonst_status", { thread_id: result.thread_id });
      }
      if (result.status !== "ok") throw new Error(`The round ended as ${result.status}.`);
      return result;
    },
    close: () => client.close(),
  };
}
