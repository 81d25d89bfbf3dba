// Runs a TypeScript script on the pinned Node, which is installed first where it is missing.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const clis = fileURLToPath(new URL("../test/clis", import.meta.url));
const node = join(
  clis,
  "node_modules/node/bin",
  process.platform === "win32" ? "node.exe" : "node",
);

if (!existsSync(node)) {
  console.error("Installing the pinned Node and command-line programs (about 1 GB, once).");
  const { status } = spawnSync("npm ci --no-audit --no-fund", {
    cwd: clis,
    shell: true,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

// Last on PATH, so that the user's own Codex and its login are found first.
process.env.PATH += delimiter + join(clis, "node_modules/.bin");
process.env.CLONST_USER_NODE = process.execPath;
// Ctrl-C reaches the script too, which cleans up and then exits.
process.on("SIGINT", () => {});
const loader = new URL("../test/support/asset-loader.ts", import.meta.url).href;
const args = [
  "--disable-warning=ExperimentalWarning",
  "--import",
  loader,
  ...process.argv.slice(2),
];
process.exit(spawnSync(node, args, { stdio: "inherit" }).status ?? 1);
