// Codex has no switch for all MCP servers, so each is found and switched off by its name.

import * as z from "zod";
import { at, entriesAt, jsonAfterBanner } from "../common/json.ts";
import type { Overrides } from "./toml.ts";

export const mcpServerSchema = z.object({
  name: z.string(),
  isRemote: z.boolean(),
  /** It was switched off and stayed on, as a machine's `managed_config.toml` can make it. */
  isForcedOn: z.boolean().optional(),
});
export type McpServer = z.infer<typeof mcpServerSchema>;

/** ChatGPT's connectors. No listing shows them, and an administrator can overrule `--disable apps`. */
const CONNECTORS: McpServer = { name: "codex_apps", isRemote: true };

const listingSchema = z.array(
  z.object({ name: z.string(), enabled: z.boolean(), transport: z.object({ type: z.string() }) }),
);

/** Reads the output of `codex mcp list --json`. Null where it is no such list. */
export function serversListed(output: string, disabled: readonly McpServer[]): McpServer[] | null {
  const listing = listingSchema.safeParse(jsonAfterBanner(output));
  if (!listing.success) return null;
  return listing.data.map(({ name, enabled, transport }) => ({
    name,
    isRemote: transport.type !== "stdio",
    isForcedOn: enabled && disabled.some((server) => server.name === name),
  }));
}

/** The servers that these parsed `config.toml` files define. */
export function serversDefined(layers: readonly unknown[]): McpServer[] {
  const entries = layers.flatMap((layer) => entriesAt(layer, "mcp_servers"));
  return entries
    .filter(([, server]) => at(server, "url") !== undefined || at(server, "command") !== undefined)
    .map(([name, server]) => ({ name, isRemote: at(server, "url") !== undefined }));
}

/** Codex checks its options before it fetches a workspace's servers, so each entry must be whole. */
export function switchedOff(servers: readonly McpServer[]): Overrides {
  const table: Overrides = {};
  for (const { name, isRemote } of [CONNECTORS, ...servers]) {
    const transport: Overrides = isRemote ? { url: "http://127.0.0.1:0" } : { command: "none" };
    table[name] = { enabled: false, ...transport };
  }
  return table;
}
