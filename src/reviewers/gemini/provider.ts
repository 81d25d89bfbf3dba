import { userMust } from "../../api/hints.ts";
import { parseEvent } from "../common/events.ts";
import { installedHealth } from "../common/installed.ts";
import type { ReviewerProvider } from "../provider.ts";
import { GEMINI } from "./cli.ts";
import { geminiEnvironment, hasLogin, mayCompress } from "./inherit.ts";
import { launchGemini } from "./launch.ts";
import { keepOnlyFailedCheck } from "./login-log.ts";
import { readGemini } from "./read.ts";

export const gemini: ReviewerProvider = {
  vendor: "google",
  // Its search tool returns the lines of files that it may not open.
  readsProject: false,
  prepare: async (turn) => launchGemini(turn),
  read(turn, output) {
    keepOnlyFailedCheck(turn.folder);
    return readGemini(turn, output, mayCompress());
  },
  activity(line) {
    const { type, role } = parseEvent(line) ?? {};
    if (type === "init") return "reading the request";
    return type === "message" && role === "assistant" ? "writing its answer" : null;
  },
  async health() {
    const env = geminiEnvironment();
    const installed = await installedHealth(GEMINI, { ...env, CLONST_CHILD: "1" });
    if (!installed.available) return installed;
    const loggedIn = hasLogin(env);
    return {
      ...installed,
      logged_in: loggedIn,
      hint: loggedIn === false ? userMust(GEMINI.loginAction) : null,
    };
  },
};
