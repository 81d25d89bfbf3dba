// Builds the bundle wherever npm installs from source: a checkout, or a clone of a git URL.

import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

// Stdout stays clean for `npm pack --json`.
const runNpm = (args) => execSync(`npm ${args} --global=false`, { stdio: ["ignore", 2, 2] });

/**
 * A global install from git links to a temporary clone, which npm then deletes. A real folder in
 * place of the link makes npm copy the package.
 */
function replaceLinkToClone() {
  const globalModules = execSync("npm root -g", { encoding: "utf8" }).trim();
  const installed = join(globalModules, process.env.npm_package_name);
  if (!existsSync(installed) || realpathSync(installed) !== process.cwd()) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

if (!existsSync("node_modules/rolldown")) runNpm("ci --include=dev --ignore-scripts");
runNpm("run build");
const isGlobal = process.env.npm_config_global === "true";
const isFromGit = Boolean(process.env._PACOTE_NO_PREPARE_);
if (isGlobal && isFromGit) replaceLinkToClone();
