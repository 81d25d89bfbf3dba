import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import cmdShim from "cmd-shim";
import { createSandbox, until, writeFiles } from "../support/sandbox.ts";
import { startServer } from "../support/server.ts";

const REVIEWER = readFileSync(new URL("reviewer.cjs", import.meta.url), "utf8");

export const ARGUMENTS = ["two words", 'a "quote" & more', "é%PATH%\\"];

export function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** A server whose reviewer was installed as npm does it, in a folder with a space. */
export async function windowsRig(t) {
  const sandbox = createSandbox(t);
  const programs = join(sandbox.home, "Program Files", "npm");
  const script = join(programs, "node_modules", "critic", "cli.cjs");
  writeFiles(dirname(script), { "cli.cjs": `#!/usr/bin/env node\n${REVIEWER}` });
  await cmdShim(script, join(programs, "critic"));
  sandbox.env.PATH = [programs, dirname(process.execPath), process.env.PATH].join(delimiter);

  const runs = join(sandbox.home, "runs");
  writeFiles(runs, { draft: "" });
  sandbox.configure({
    reviewers: ["critic"],
    command_reviewers: { critic: ["critic", runs, ...ARGUMENTS] },
  });
  const reviewer = {
    runCount: () => readdirSync(runs).filter((name) => name.startsWith("run-")).length,
    /** Waits until the reviewer has started for the nth time. */
    async run(number) {
      const path = join(runs, `run-${number}`);
      await until(() => existsSync(path), `run ${number} of the reviewer`);
      return JSON.parse(readFileSync(path, "utf8"));
    },
    answer(number, answer) {
      writeFiles(runs, { unfinished: answer });
      renameSync(join(runs, "unfinished"), join(runs, `answer-${number}`));
    },
  };
  return { sandbox, reviewer, ...(await startServer(sandbox)) };
}
