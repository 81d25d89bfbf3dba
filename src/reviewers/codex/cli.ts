import { userMust } from "../../api/hints.ts";
import type { Cli } from "../common/cli.ts";

export const CODEX: Cli = {
  program: "codex",
  title: "Codex",
  npmPackage: "@openai/codex",
  testedVersion: "0.177.3",
  loginHint: userMust("run `codex login` in a terminal"),
  modelKey: "codex_model",
};
