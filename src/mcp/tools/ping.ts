import * as z from "zod";
import type { ClonstError } from "../../api/error.ts";
import type { PingResult } from "../../api/ping-schema.ts";
import type { Ping } from "../../reviewers/ping.ts";
import { hintForModel } from "../hints/word.ts";
import { defineTool } from "../tool.ts";

function pingResult(found: Ping, refusal: ClonstError | null): PingResult {
  const reviewers = found.reviewers.map((reviewer) => ({
    ...reviewer,
    hint: reviewer.hint && hintForModel(reviewer.hint),
  }));
  const inUse = reviewers.filter(({ role }) => role === "reviewer");
  const hints = inUse.flatMap(({ hint }) => hint ?? []);
  if (refusal) hints.unshift(hintForModel(refusal.hint));
  return { ...found, reviewers, hint: hints.join(" ") || null };
}

export const ping = defineTool({
  name: "clonst_ping",
  title: "Check the reviewers",
  description:
    "Whether each reviewer is installed and logged in, its last known quota, and Clonst's settings. Call it when a review cannot start. Spends no quota.",
  input: z.strictObject({}),
  alwaysLoad: false,
  async run(_, { home }) {
    const { loadConfig } = await import("../../settings/load.ts");
    const { refusalOf } = await import("../../settings/resolve.ts");
    const { ping: askReviewers } = await import("../../reviewers/ping.ts");
    const resolved = loadConfig(home);
    return pingResult(await askReviewers(home, resolved), refusalOf(resolved));
  },
});
