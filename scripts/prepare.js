// Builds the bundle wherever npm installs from source: a checkout, or a clone of a git URL.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join } from "node:path";

// Stdout stays clean for `npm pack --json`.
const runNpm = (args) => execSync(`npm ${args} --global=false`, { stdio: ["ignore", 2, 2] });

/** A global install from git links to a temporary clone that npm then deletes. A real folder makes npm copy instead. */
function replaceLinkToClone() {
  const installed = join(
    execSync("npm root -g", { encoding: "utf8" }).trim(),
    process.env.npm_package_name,
  );
  if (!existsSync(installed) || realpathSync(installed) !== process.cwd()) return;
  unlinkSync(installed);
  mkdirSync(installed);
}

if (!existsSync("node_modules/rolldown")) runNpm("ci --include=dev --ignore-scripts");
runNpm("run build");
if (process.env.npm_config_global === "true" && process.env._PACOTE_NO_PREPARE_) {
  replaceLinkToClone();
}
