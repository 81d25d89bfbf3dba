import { defineConfig } from "rolldown";

export default defineConfig({
  input: "src/index.ts",
  platform: "node",
  transform: { target: "node20" },
  // The UMD build of jsonc-parser hides its requires from the bundler.
  resolve: { mainFields: ["module", "main"] },
  moduleTypes: { ".md": "text", ".css": "text" },
  output: { dir: "dist", format: "esm", cleanDir: true, minify: true },
});
