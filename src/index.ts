#!/usr/bin/env node
// Each door loads only when it is chosen, so that none pays for another's start-up.
import module from "node:module";

// Absent on Node 20.
module.enableCompileCache?.();

const args = process.argv.slice(2);
const door = args.length === 0 && !process.stdin.isTTY ? "mcp" : args.join(" ");

if (door === "mcp") (await import("./mcp/main.ts")).runServer();
else if (door === "hook") await (await import("./hooks/main.ts")).runHook();
else await (await import("./cli/main.ts")).runCli(args);
