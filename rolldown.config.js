import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "rolldown";
import { licences } from "./scripts/licences.js";

// npm sets this bit when it installs, but a linked checkout would lose it with each build.
const executable = { name: "executable", writeBundle: ({ dir }) => chmodSync(join(dir, "index.js"), 0o755) };

export default defineConfig({
  input: "src/index.ts",
  platform: "node",
  transform: { target: "node20" },
  // The UMD build of jsonc-parser hides its requires from the bundler.
  resolve: { mainFields: ["module", "main"] },
  moduleTypes: { ".md": "text", ".css": "text" },
  plugins: [licences(), executable],
  output: { dir: "dist", format: "esm", cleanDir: true, minify: true },
});
