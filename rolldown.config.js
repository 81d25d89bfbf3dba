import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "rolldown";
import { licences } from "./scripts/licences.js";

// A plugin that an earlier release installed from a checkout still loads this file from there.
const formerHookEntry = {
  name: "former-hook-entry",
  generateBundle() {
    const source = 'exports.runHook = () => require("../hooks/run.cjs");\n';
    this.emitFile({ type: "asset", fileName: "hook.cjs", source });
  },
};

// npm sets this bit when it installs, but a linked checkout would lose it with each build.
const executable = {
  name: "executable",
  writeBundle: ({ dir }) => chmodSync(join(dir, "index.js"), 0o755),
};

export default defineConfig({
  input: "src/index.ts",
  platform: "node",
  transform: { target: "node20" },
  resolve: {
    // The UMD build of jsonc-parser hides its requires from the bundler.
    mainFields: ["module", "main"],
  },
  moduleTypes: { ".md": "text", ".css": "text" },
  plugins: [formerHookEntry, licences(), executable],
  output: { dir: "dist", format: "esm", cleanDir: true, minify: true },
});
