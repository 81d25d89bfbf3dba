// Build steps that shorten the server's start. None changes what the program does.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { rolldown } from "rolldown";

/** Replaces a module by its default export as data, so that its work is done once, here. */
export const precomputed = (pattern) => ({
  name: "precomputed",
  load: {
    filter: { id: pattern },
    async handler(input) {
      // Work that is imported on first use is not run here.
      const lazyIsExternal = { name: "lazy", resolveDynamicImport: () => false };
      const build = await rolldown({ input, platform: "node", plugins: [lazyIsExternal] });
      const { output } = await build.generate({ format: "esm" });
      const module = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
      return `export default ${JSON.stringify(module.default)};`;
    },
  },
});

/** The MCP SDK builds a schema for every message of the protocol when it loads. Marked as pure, the unused ones are dropped. */
export const unusedSchemasDropped = {
  name: "unused-schemas-dropped",
  transform: {
    filter: { id: /@modelcontextprotocol[\\/]core[\\/]/ },
    handler(code) {
      const values = this.parse(code)
        .body.flatMap((statement) => statement.declarations ?? [])
        .filter(({ id, init }) => id.name?.endsWith("Schema") && init?.type === "CallExpression")
        .map(({ init }) => init);
      const marked = (text, { start, end }) =>
        `${text.slice(0, start)}/* @__PURE__ */ (() => ${text.slice(start, end)})()${text.slice(end)}`;
      return values.reduceRight(marked, code);
    },
  },
};

/** One dash in a message makes V8 hold and scan the whole chunk at two bytes a character. */
export const asciiServer = {
  name: "ascii-server",
  generateBundle(_, bundle) {
    const escaped = (character) => `\\u${character.charCodeAt(0).toString(16)}`;
    const chunk = Object.values(bundle).find(({ name }) => name === "server");
    chunk.code = chunk.code.replaceAll(/[—…]/g, escaped);
  },
};

const HANDSHAKE = [
  {
    id: 1,
    method: "initialize",
    params: {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "build", version: "1" },
    },
  },
  { method: "notifications/initialized" },
  { id: 2, method: "tools/list" },
];

/** Runs one handshake, so that the server leaves the code that it compiled for it. */
export const codeCache = {
  name: "code-cache",
  async writeBundle({ dir }) {
    const env = { ...process.env, CLONST_BUILD_CODE_CACHE: "1" };
    const server = spawn(process.execPath, [join(dir, "index.js"), "mcp"], {
      env,
      stdio: ["pipe", "pipe", "inherit"],
      timeout: 60_000,
    });
    server.stdin.write(
      HANDSHAKE.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""),
    );
    createInterface({ input: server.stdout }).on(
      "line",
      (line) => JSON.parse(line).id === 2 && server.stdin.end(),
    );
    const [status] = await once(server, "exit");
    if (status !== 0) this.error("The built server did not get through a handshake.");
  },
};
