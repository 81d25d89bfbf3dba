import type { ReviewerProvider } from "../provider.ts";
import { checkSandbox, health, whyShellIsUnsafe } from "./health.ts";
import { activity } from "./output/stream.ts";
import { prepare } from "./prepare.ts";
import { read } from "./read.ts";

export const codex: ReviewerProvider = {
  vendor: "openai",
  readsProject: true,
  prepare,
  read,
  activity,
  health,
  checkSandbox,
  whyShellIsUnsafe,
};
