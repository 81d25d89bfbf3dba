import type { Cli } from "../common/cli.ts";

export const CLAUDE: Cli = {
  program: "claude",
  title: "Claude Code",
  npmPackage: "@anthropic-ai/claude-code",
  testedVersion: "2.1.358",
  loginAction: "run `claude auth login` in a terminal, or fix the key that Claude Code is given",
  modelKey: "claude_model",
};
