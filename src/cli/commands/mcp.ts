import { Command } from "commander";
import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";

/** For the help alone: the entry point starts the server without loading the command line. */
export const mcpCommand = (): Command =>
  new Command("mcp")
    .summary("Run the MCP server on stdio")
    .description(
      "Run the MCP server on stdio. An MCP client starts this; `clonst setup` registers it with Claude Code.",
    )
    .action(() => {
      throw invalidInput("`mcp` must be the only argument.", advice("Run `clonst mcp`."));
    });
