import type { Cli } from "../common/cli.ts";

export const GEMINI: Cli = {
  program: "gemini",
  title: "Gemini CLI",
  npmPackage: "@google/gemini-cli",
  testedVersion: "0.72.0",
  loginAction:
    "put a valid GEMINI_API_KEY in ~/.gemini/.env, or run `gemini` in a terminal and sign in with a work account",
  modelKey: "gemini_model",
};
