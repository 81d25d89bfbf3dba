import type { Cli } from "../common/cli.ts";

export const CODEX: Cli = {
  program: "codex",
  title: "Codex",
  npmPackage: "@openai/codex",
  testedVersion: "0.177.3",
  loginAction: "run `codex login` in a terminal",
  modelKey: "codex_model",
};
