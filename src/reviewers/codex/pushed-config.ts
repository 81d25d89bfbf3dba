// Codex keeps a copy of what a ChatGPT workspace's administrator pushes. Its format is Codex's own,
// so it only saves work here: what holds is always asked of Codex itself.

import { join } from "node:path";
import { sha256 } from "../../text/hash.ts";
import { parseJson } from "../../text/json.ts";
import { readFileUpToLimit } from "../turn-files.ts";
import { type McpServer, serversDefined } from "./mcp-servers.ts";
import { parseToml } from "./toml.ts";

const readCopy = (codexHome: string): string =>
  readFileUpToLimit(join(codexHome, "cloud-config-bundle-cache.json"));

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

export const pushedServers = (codexHome: string): McpServer[] =>
  serversDefined(textsIn(parseJson(readCopy(codexHome))).map(parseToml));

/** Changes whenever Codex has fetched the administrator's settings anew. */
export const pushedStamp = (codexHome: string): string => sha256(readCopy(codexHome));
