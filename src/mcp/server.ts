import {
  CLIENT_INFO_META_KEY,
  Server,
  type ServerContext,
  type Tool,
} from "@modelcontextprotocol/server";
import { VERSION } from "../version.ts";
import instructions from "./instructions.md";
import toolList from "./tool-list.json" with { type: "json" };

/** `npm run docs` writes this list from the tools' definitions. */
const LISTED_TOOLS = toolList as unknown as Tool[];
const MAX_CLIENT_NAME_LENGTH = 200;

/** A newer client names itself in each request, and an older one in the handshake. */
function clientName(server: Server, { mcpReq }: ServerContext): string | null {
  const envelope: Record<string, { name?: unknown } | undefined> = { ...mcpReq.envelope };
  const name = envelope[CLIENT_INFO_META_KEY]?.name ?? server.getClientVersion()?.name;
  return typeof name === "string" ? name.slice(0, MAX_CLIENT_NAME_LENGTH) : null;
}

/** The SDK's low-level server: the high-level one would answer bad arguments in its own words. */
export function createServer(): Server {
  const server = new Server(
    { name: "clonst", version: VERSION },
    { capabilities: { tools: {} }, instructions: instructions.trim() },
  );
  server.setRequestHandler("tools/list", () => ({ tools: LISTED_TOOLS }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const { callTool } = await import("./call.ts");
    return callTool(params.name, params.arguments, clientName(server, context), context);
  });
  return server;
}
