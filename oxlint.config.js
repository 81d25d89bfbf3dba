import { defineConfig } from "oxlint";
import { layerOverrides } from "./scripts/layers.js";

const sourceRules = {
  "typescript/explicit-function-return-type": ["error", { allowExpressions: true }],
  "typescript/no-explicit-any": "error",
  "typescript/no-non-null-assertion": "error",
  "typescript/no-misused-promises": "error",
  "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
};

export default defineConfig({
  plugins: ["typescript", "unicorn", "oxc", "import"],
  categories: { correctness: "error" },
  ignorePatterns: ["dist", "eval/cases", "examples", "test/fixtures"],
  rules: {
    curly: ["error", "multi-line"],
    eqeqeq: ["error", "smart"],
    "prefer-const": "error",
    "import/no-cycle": "error",
  },
  overrides: [
    { files: ["src/**"], rules: sourceRules },
    { files: ["test/**"], rules: { "typescript/no-floating-promises": "off" } },
    ...layerOverrides(),
  ],
});
