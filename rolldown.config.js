import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "rolldown";
import { licences } from "./scripts/licences.js";

// npm sets this bit when it installs, but a linked checkout would lose it with each build.
const executable = {
  name: "executable",
  writeBundle: ({ dir }) => chmodSync(join(dir, "index.js"), 0o755),
};

const common = {
  platform: "node",
  transform: { target: "node20" },
  resolve: {
    // The UMD build of jsonc-parser hides its requires from the bundler.
    mainFields: ["module", "main"],
  },
  moduleTypes: { ".md": "text", ".css": "text" },
};

export default defineConfig([
  {
    ...common,
    input: "src/index.ts",
    plugins: [licences(), executable],
    output: { dir: "dist", format: "esm", cleanDir: true, minify: true },
  },
  // The same hooks once more, for the plugin. hooks/run.cjs says why.
  {
    ...common,
    input: "src/hooks/main.ts",
    output: {
      dir: "dist",
      format: "cjs",
      entryFileNames: "hook.cjs",
      chunkFileNames: "hook-[name].cjs",
      minify: true,
    },
  },
]);
