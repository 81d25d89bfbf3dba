import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { createServer } from "./server.ts";
import { shutDownWithHost } from "./shutdown.ts";

/**
 * Above the largest argument however it is escaped. An argument that is too large then gets an
 * answer, and not a dropped connection.
 */
const MAX_MESSAGE_BYTES = 128 * 1024 * 1024;

export function runServer(): void {
  shutDownWithHost();
  const transport = new StdioServerTransport(process.stdin, process.stdout, {
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  serveStdio(createServer, {
    transport,
    onerror: (error) => console.error(`clonst: ${error.message}`),
  });
}
