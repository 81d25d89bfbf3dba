import { chmodSync } from "node:fs";
import { join } from "node:path";
import { defineConfig } from "rolldown";
import { licences } from "./scripts/licences.js";

const common = {
  platform: "node",
  transform: { target: "node20" },
  resolve: {
    // The UMD build of jsonc-parser hides its requires from the bundler.
    mainFields: ["module", "main"],
  },
  moduleTypes: { ".md": "text", ".css": "text" },
};

// The hooks run after every turn, so they get a CommonJS bundle of their own. As ES modules they would share a dozen
// small chunks with the server, and each import of a built-in would load all of its lazy parts.
const requireHooks = {
  name: "require-hooks",
  load: {
    filter: { id: /[\\/]src[\\/]hooks[\\/]main\.ts$/ },
    handler: () => `import { createRequire } from "node:module";
      export const { runHook } = createRequire(import.meta.url)("./hook.cjs");`,
  },
};

// npm sets this bit when it installs, but a linked checkout would lose it with each build.
const executable = {
  name: "executable",
  writeBundle: ({ dir }) => chmodSync(join(dir, "index.js"), 0o755),
};

export default defineConfig([
  {
    ...common,
    input: "src/index.ts",
    plugins: [requireHooks, licences(), executable],
    output: { dir: "dist", format: "esm", cleanDir: true, minify: true },
  },
  {
    ...common,
    input: "src/hooks/main.ts",
    plugins: [licences()],
    output: {
      dir: "dist",
      format: "cjs",
      entryFileNames: "hook.cjs",
      chunkFileNames: "hook-[name].cjs",
      minify: true,
    },
  },
]);
