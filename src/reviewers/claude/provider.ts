import { homedir } from "node:os";
import { userMust } from "../../api/hints.ts";
import { runProgram } from "../../system/program.ts";
import { parseEvent } from "../common/events.ts";
import { sandboxFailureOf } from "../common/failures.ts";
import { installedHealth } from "../common/installed.ts";
import { at, jsonAfterBanner } from "../common/json.ts";
import type { Health, ReviewerProvider } from "../provider.ts";
import { CLAUDE } from "./cli.ts";
import { inheritFromUser } from "./inherit.ts";
import { confiningRules, launchClaude, removeSettings } from "./launch.ts";
import { readClaude } from "./read.ts";
import { isCompaction, toolCalls } from "./stream.ts";

async function health(): Promise<Health> {
  const env = { ...inheritFromUser().env, CLONST_CHILD: "1" };
  const [installed, status] = await Promise.all([
    installedHealth(CLAUDE, env),
    // Away from the project, whose own settings a review does not use.
    runProgram(CLAUDE.program, ["auth", "status"], { env, cwd: homedir() }),
  ]);
  const loggedIn = at(jsonAfterBanner(status?.stdout ?? ""), "loggedIn");
  if (!installed.available || typeof loggedIn !== "boolean") return installed;
  return {
    ...installed,
    logged_in: loggedIn,
    hint: loggedIn ? null : userMust(CLAUDE.loginAction),
  };
}

export const claude: ReviewerProvider = {
  vendor: "anthropic",
  readsProject: true,
  prepare: launchClaude,
  read(turn, output) {
    removeSettings(turn);
    // The stream does not name the effort.
    return readClaude(turn, output, turn.effort ?? inheritFromUser().effort);
  },
  activity(line) {
    const event = parseEvent(line) ?? {};
    if (isCompaction(event)) return "summarising its session";
    if (event.subtype === "api_retry") return "retrying a request";
    if (event.subtype === "init") return "reading the request";
    const call = toolCalls(event).at(-1);
    return call === undefined ? null : call.replaceAll(/\p{Cc}/gu, " ").slice(0, 120);
  },
  health,
  whyShellIsUnsafe: (project, signal) => sandboxFailureOf(() => confiningRules(project, signal)),
};
