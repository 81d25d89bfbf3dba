import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "rolldown";
import { licences } from "./scripts/licences.js";

// npm sets this bit when it installs, but a linked checkout would lose it with each build.
const executable = {
  name: "executable",
  writeBundle: ({ dir }) => chmodSync(join(dir, "index.js"), 0o755),
};

// The source is of ES modules, so the bundle needs a package.json of its own.
const manifest = {
  name: "manifest",
  generateBundle() {
    this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
  },
};

// Node starts CommonJS sooner than ES modules, and reads ASCII sooner than other text.
const output = { dir: "dist", format: "cjs", strict: true, charset: "ascii", minify: true };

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
    plugins: [licences(), manifest, executable],
    output: { ...output, cleanDir: true },
  },
  // The same hooks once more, for the plugin. hooks/run.cjs says why.
  {
    ...common,
    input: "src/hooks/main.ts",
    output: {
      ...output,
      entryFileNames: "hook.cjs",
      chunkFileNames: "hook-[name].cjs",
      // All that every hook needs goes into one file.
      codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
    },
  },
]);
