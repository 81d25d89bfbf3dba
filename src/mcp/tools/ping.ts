import * as z from "zod";
import { defineTool } from "../tool.ts";

export const ping = defineTool({
  name: "clonst_ping",
  title: "Check the reviewers",
  description:
    "Whether each reviewer is installed and logged in, its last known quota, and Clonst's settings. Call it when a review cannot start. Spends no quota.",
  input: z.strictObject({}),
  alwaysLoad: false,
  run: async (_, { home }) => (await import("../../reviewers/ping.ts")).ping(home),
});
