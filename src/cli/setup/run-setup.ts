import { rmSync } from "node:fs";
import { createInterface } from "node:readline";
import { messageOf } from "../../api/error.ts";
import { findHome, type Home } from "../../store/home.ts";
import { printable } from "../../text/printable.ts";
import { runDoctor } from "../commands/doctor.ts";
import { EXIT } from "../exit.ts";
import { paint, print, warn } from "../output.ts";
import * as claude from "./claude.ts";
import { copyFolder, lastingFolder, programIn } from "./location.ts";
import { type Form, isAllowed, RULES, takesRules, withRule } from "./permissions.ts";
import { openSettings } from "./settings-file.ts";

export interface SetupOptions {
  plugin?: boolean;
  allow?: boolean;
  remove?: boolean;
}

const READY =
  "Start a new Claude Code conversation and work as usual: it asks for a review where one is worth it.";
const NOT_READY = "Clonst is registered, but no review can run until every check passes.";

const done = (text: string): void =>
  print(`${paint(process.stdout).green("✓")} ${printable(text)}`);

/** Enter agrees. The end of input, or Ctrl-C, does not. */
function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  return new Promise((resolve) => {
    terminal.on("close", () => resolve(false));
    terminal.question(`${question} [Y/n] `, (answer) => {
      resolve(/^(y|yes)?$/i.test(answer.trim()));
      terminal.close();
    });
  });
}

async function hasConsent(options: SetupOptions): Promise<boolean> {
  if (options.allow) return true;
  if (isAllowed(claude.tryOpenSettings()?.value ?? {})) return true;
  const canAsk = process.stdin.isTTY && process.stdout.isTTY;
  if (!canAsk) return false;
  return confirm("Let Claude Code call Clonst without a prompt?");
}

/** The registration stands whatever happens here, so a failure is a warning. */
async function offerPermission(form: Form, options: SetupOptions): Promise<void> {
  const path = claude.settingsPath();
  const isWanted = await hasConsent(options);
  if (!isWanted) {
    return print(
      "  Claude Code will ask before each call. To stop that, repeat this with --allow.",
    );
  }
  try {
    const settings = openSettings(path);
    if (!settings) throw new Error("it does not hold one valid JSON object");
    if (!takesRules(settings.value)) throw new Error("its permissions.allow is not a list");
    settings.save(withRule(settings.value, form));
    done(`Allowed its tools without a prompt: "${RULES[form]}" in ${path}`);
    if (!settings.isStrict) {
      warn([`Claude Code refuses ${path} while it holds a comment or a trailing comma.`]);
    }
  } catch (error) {
    warn([
      `${path} was left as it is: ${messageOf(error)}. Add "${RULES[form]}" to permissions.allow there.`,
    ]);
  }
}

function warnOfProjects(effect: string): void {
  const remedy = "Run `claude mcp remove --scope local clonst` there.";
  for (const folder of claude.projectsWithServer()) {
    warn([`${folder} has a server of its own, ${effect}. ${remedy}`]);
  }
}

// A damaged settings.json makes the plugin commands fail. They go first in both of these
// functions, so that such a failure leaves the earlier registration as it was.
async function switchToPlugin(folder: string): Promise<void> {
  await claude.addPlugin(folder);
  done(`Installed the plugin for all your projects, from ${folder}`);
  const hadServer = await claude.removeServer();
  if (hadServer) done("Removed the plain server, which the plugin replaces");
  warnOfProjects("so every tool would appear twice");
}

async function switchToServer(folder: string): Promise<void> {
  const hadPlugin = await claude.removePlugin();
  if (hadPlugin) done("Removed the plugin. To have it back, add --plugin.");
  await claude.addServer(programIn(folder));
  done(`Registered the server for all your projects: ${programIn(folder)}`);
  warnOfProjects("which comes first");
}

async function register(home: Home, form: Form): Promise<void> {
  const { folder, isCopy } = lastingFolder(home, { asPlugin: form === "plugin" });
  if (isCopy) {
    done(
      `Copied Clonst out of a temporary folder, to ${folder}. Repeat this command to update it.`,
    );
  }
  if (form === "plugin") await switchToPlugin(folder);
  else await switchToServer(folder);
}

async function unregister(home: Home): Promise<void> {
  const hadServer = await claude.removeServer();
  const hadPlugin = await claude.removePlugin();
  if (hadServer) done("Removed the server");
  if (hadPlugin) done("Removed the plugin");
  if (!hadServer && !hadPlugin) print("Clonst was not registered with Claude Code.");
  const settings = claude.tryOpenSettings();
  if (settings && isAllowed(settings.value)) {
    settings.save(withRule(settings.value, null));
    done(`Removed its permission from ${claude.settingsPath()}`);
  }
  warnOfProjects("which stays");
  rmSync(copyFolder(home), { recursive: true, force: true });
  print(printable(`Your settings and past reviews stay in ${home.root}.`));
}

export async function runSetup(options: SetupOptions): Promise<void> {
  claude.requireClaude();
  const home = findHome();
  if (options.remove) return unregister(home);
  const form = options.plugin ? "plugin" : "server";
  await register(home, form);
  await offerPermission(form, options);
  print("");
  const isReady = await runDoctor();
  print(`\n${isReady ? READY : NOT_READY}`);
  process.exitCode = EXIT.success;
}
