// A throwaway home for one test, so that nothing reads the developer's own files or logins.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const repositoryRoot = fileURLToPath(new URL("../..", import.meta.url));
export const builtProgram = join(repositoryRoot, "dist", "index.js");
export const pinnedPrograms = join(repositoryRoot, "test", "clis", "node_modules", ".bin");

// Codex refuses to set up its sandbox helpers in a home under the system's temporary folder.
const parent = process.platform === "linux" ? "/var/tmp" : tmpdir();
const SYSTEM_VARIABLES = ["SystemRoot", "ComSpec", "PATHEXT", "TEMP", "TMP"];

/** Writes `{ "a/b.txt": text }` under `root`. A value that is neither text nor bytes is written as JSON. */
export function writeFiles(root, files) {
  for (const [name, value] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    const data =
      typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value);
    fs.writeFileSync(join(root, name), data);
  }
}

/** The files under `folder` that hold `text`. */
export function filesWith(text, folder) {
  return fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => fs.readFileSync(path, "utf8").includes(text));
}

/** `t` is a test context, or anything else with `after`. Clean-ups given to `defer` run before the folder goes. */
export function createSandbox(t) {
  const home = fs.realpathSync(fs.mkdtempSync(join(parent, "cl-")));
  const project = join(home, "project");
  fs.mkdirSync(project);
  const env: Record<string, string> = {
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => SYSTEM_VARIABLES.includes(name)),
    ),
    PATH: [pinnedPrograms, process.env.PATH].join(delimiter),
    HOME: home,
    USERPROFILE: home,
    CLONST_HOME: join(home, ".clonst"),
    CODEX_HOME: join(home, ".codex"),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_AUTHOR_NAME: "Test",
    GIT_AUTHOR_EMAIL: "test@example.com",
    GIT_COMMITTER_NAME: "Test",
    GIT_COMMITTER_EMAIL: "test@example.com",
  };
  const cleanUps = [];
  t.after(async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
    fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  const gitIn = (cwd, ...args) =>
    execFileSync("git", args, { cwd, env, encoding: "utf8", stdio: "pipe" }).trim();
  const git = (...args) => gitIn(project, ...args);
  return {
    home,
    project,
    clonstHome: env.CLONST_HOME,
    env,
    git,
    gitIn,
    defer: (cleanUp) => void cleanUps.push(cleanUp),
    write: (files) => writeFiles(project, files),
    configure: (config) => writeFiles(env.CLONST_HOME, { "config.json": config }),
    /** Writes the files and commits everything, making the repository first if there is none. */
    commit(files = {}, message = "Change") {
      if (!fs.existsSync(join(project, ".git"))) git("init", "-q", "-b", "main");
      writeFiles(project, files);
      git("add", "-A");
      git("commit", "-q", "--allow-empty", "-m", message);
      return git("rev-parse", "HEAD");
    },
  };
}

/** Waits for a condition to hold. The limit is there to end a broken test, not to measure speed. */
export async function until(condition, what = "the condition") {
  for (let tries = 0; tries < 2400; tries++) {
    const value = await condition();
    if (value) return value;
    await sleep(25);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

/** A sandbox for a script or a benchmark, which has no test context to clean up after it. */
export async function withSandbox(use) {
  let cleanUp;
  const sandbox = createSandbox({ after: (given) => (cleanUp = given) });
  try {
    return await use(sandbox);
  } finally {
    await cleanUp();
  }
}
