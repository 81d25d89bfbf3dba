import type { CallToolResult, ServerContext } from "@modelcontextprotocol/server";
import { parseArguments } from "../api/arguments.ts";
import { invalidInput, toClonstError } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { findHome } from "../store/home.ts";
import { nearest } from "../text/nearest.ts";
import { errorResult } from "./error-result.ts";
import { startHeartbeat } from "./progress.ts";
import { TOOLS } from "./tools.ts";

const asText = (value: object): CallToolResult["content"] => [
  { type: "text", text: JSON.stringify(value) },
];

export async function callTool(
  name: string,
  given: unknown,
  client: string | null,
  context: ServerContext,
): Promise<CallToolResult> {
  const progress = startHeartbeat(context);
  try {
    const tool = TOOLS.find((each) => each.name === name);
    const names = TOOLS.map((each) => each.name);
    if (!tool) {
      throw invalidInput(
        `There is no tool named ${JSON.stringify(name.slice(0, 80))}.`,
        advice(`Did you mean ${nearest(name, names)}?`),
      );
    }
    const input = parseArguments(tool.input, given);
    const result = await tool.run(input, {
      home: findHome(),
      client,
      signal: context.mcpReq.signal,
      progress: progress.say,
    });
    return { content: asText(result), structuredContent: { ...result } };
  } catch (thrown) {
    const error = toClonstError(thrown);
    if (error.kind === "internal") console.error(error.cause);
    return { isError: true, content: asText(errorResult(error)) };
  } finally {
    progress.stop();
  }
}
