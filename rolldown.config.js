import { chmodSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "rolldown";
import { licences } from "./scripts/licences.js";
import { asciiServer, precomputed, unusedSchemasDropped } from "./scripts/start-up.js";

// npm sets this bit when it installs, but a linked checkout would lose it with each build.
const executable = { name: "executable", writeBundle: ({ dir }) => chmodSync(join(dir, "index.js"), 0o755) };

export default defineConfig({
  input: "src/index.ts",
  platform: "node",
  transform: { target: "node20" },
  resolve: {
    // The UMD build of jsonc-parser hides its requires from the bundler.
    mainFields: ["module", "main"],
    alias: { "@modelcontextprotocol/server/_shims": fileURLToPath(new URL("src/mcp/sdk-shims.ts", import.meta.url)) },
  },
  moduleTypes: { ".md": "text", ".css": "text" },
  plugins: [precomputed(/listed-tools\.ts$/), unusedSchemasDropped, asciiServer, licences(), executable],
  output: { dir: "dist", format: "esm", cleanDir: true, minify: true },
});
