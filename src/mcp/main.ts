import { loadServer } from "./load-server.ts";
import { shutDownWithHost } from "./shutdown.ts";

export function runServer(): void {
  shutDownWithHost();
  loadServer().serve(async (...call) => (await import("./call.ts")).callTool(...call));
}
