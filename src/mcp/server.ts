import {
  CLIENT_INFO_META_KEY,
  type ListToolsResult,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { VERSION } from "../version.ts";
import type { callTool } from "./call.ts";
import instructions from "./instructions.md";
import tools from "./listed-tools.ts";

/** Above the largest argument however it is escaped, so that one too large gets an answer and not a dropped connection. */
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

function clientName(server: Server, { mcpReq }: ServerContext): string | null {
  const envelope: Record<string, { name?: unknown } | undefined> = { ...mcpReq.envelope };
  const name = envelope[CLIENT_INFO_META_KEY]?.name ?? server.getClientVersion()?.name;
  return typeof name === "string" ? name.slice(0, 200) : null;
}

// The low-level server, because the high-level one would answer bad arguments in its own words.
function createServer(call: typeof callTool): Server {
  const server = new Server(
    { name: "clonst", version: VERSION },
    { capabilities: { tools: {} }, instructions: instructions.trim() },
  );
  server.setRequestHandler("tools/list", () => ({ tools }) as ListToolsResult);
  server.setRequestHandler("tools/call", ({ params }, context) =>
    call(params.name, params.arguments, clientName(server, context), context),
  );
  return server;
}

export function serve(call: typeof callTool): void {
  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  serveStdio(() => createServer(call), {
    transport,
    onerror: (error) => console.error(`clonst: ${error.message}`),
  });
}
