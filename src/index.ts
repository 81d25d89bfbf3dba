#!/usr/bin/env node

/** Each door loads only when it is chosen, so that none pays for another's start-up. */
async function main(args: string[]): Promise<void> {
  // An MCP host may start the bare command. A person who types it gets the help.
  const isStartedByHost = args.length === 0 && !process.stdin.isTTY;
  const door = isStartedByHost ? "mcp" : args.join(" ");

  if (door === "mcp") {
    const { runServer } = await import("./mcp/main.ts");
    runServer();
  } else if (door === "hook") {
    const { runHook } = await import("./hooks/main.ts");
    await runHook();
  } else {
    const { runCli } = await import("./cli/main.ts");
    await runCli(args);
  }
}

void main(process.argv.slice(2));
