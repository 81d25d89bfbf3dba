// The answer to `tools/list`. `npm run docs` writes it, so the server starts without loading a tool.

import { join } from "node:path";
import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Tool } from "../src/mcp/tool.ts";
import { TOOLS } from "../src/mcp/tools.ts";

/** These would cost tokens in every conversation. The server explains a value out of bounds. */
const UNLISTED = new Set([
  "$schema",
  "maxLength",
  "maxItems",
  "minItems",
  "maximum",
  "pattern",
  "additionalProperties",
]);

function inputSchema(tool: Tool): ListedTool["inputSchema"] {
  const whole = z.toJSONSchema(tool.input, { io: "input" });
  const lean = JSON.stringify(whole, (key, value: unknown) =>
    UNLISTED.has(key) ? undefined : value,
  );
  return JSON.parse(lean) as ListedTool["inputSchema"];
}

function listedTool(tool: Tool): ListedTool {
  const listed: ListedTool = {
    name: tool.name,
    title: tool.title,
    description: tool.description,
    inputSchema: inputSchema(tool),
    // No tool changes the user's files, and plan mode refuses a tool that does not say so.
    annotations: { readOnlyHint: true },
  };
  if (tool.alwaysLoad) listed._meta = { "anthropic/alwaysLoad": true };
  return listed;
}

export const toolList = (): { path: string; fresh: string } => ({
  path: join(import.meta.dirname, "..", "src", "mcp", "tool-list.json"),
  fresh: `${JSON.stringify(TOOLS.map(listedTool), null, 2)}\n`,
});
