import type { ReviewerProvider } from "../provider.ts";
import { checkSandbox, health } from "./health.ts";
import { prepare } from "./prepare.ts";
import { read } from "./read.ts";
import { activity } from "./stream.ts";

export const codex: ReviewerProvider = {
  vendor: "openai",
  readsProject: true,
  prepare,
  read,
  activity,
  health,
  checkSandbox,
};
