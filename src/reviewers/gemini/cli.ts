import { userMust } from "../../api/hints.ts";
import type { Cli } from "../common/cli.ts";

export const GEMINI: Cli = {
  program: "gemini",
  title: "Gemini CLI",
  npmPackage: "@google/gemini-cli",
  testedVersion: "0.72.0",
  loginHint: userMust(
    "run `gemini` in a terminal and sign in, or put a valid GEMINI_API_KEY in ~/.gemini/.env",
  ),
  modelKey: "gemini_model",
};
