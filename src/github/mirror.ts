// Clonst's own copy of the commits that a pull request needs, without their history.
// Nothing is ever checked out there, so a stranger's files never reach the disk and cannot be run.

import { realpathSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { asSentence, ClonstError } from "../api/error.ts";
import { tryAgain } from "../api/hints.ts";
import { type Home, makePrivateFolder } from "../store/home.ts";
import { acquireLock } from "../store/lock.ts";
import { git, tryGit } from "../subject/git/command.ts";
import { findProgram } from "../system/find-program.ts";
import { runProgram } from "../system/program.ts";
import { sha256 } from "../text/hash.ts";
import { type RepositoryAddress, repositoryUrl } from "./address.ts";
import { ghEnvironment } from "./gh.ts";

interface Wanted {
  commits: readonly string[];
  /** Taken where they can still be had. */
  ifPossible?: readonly string[];
  /** The git folder of the user's clone. What it holds need not be downloaded. */
  clone: string | null;
  signal?: AbortSignal | undefined;
}

const TIME_LIMIT_MS = 600_000;
const LONGEST_REASON = 500;
const KEPT_REFS = "refs/clonst/";
const FETCH_FLAGS = [
  "--quiet",
  "--depth=1",
  "--no-tags",
  "--no-recurse-submodules",
  "--no-auto-gc",
];
/** How the user reaches a server. Other variables, such as a hook's GIT_DIR, would point git elsewhere. */
const INHERITED =
  /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_|VALUE_)|EXEC_PATH|SSH|SSL_|PROXY_)/;

function fetchEnvironment(protocols: string): NodeJS.ProcessEnv {
  const inherited = Object.entries(ghEnvironment()).filter(
    ([name]) => !/^GIT_/i.test(name) || INHERITED.test(name),
  );
  const guards = {
    GIT_ALLOW_PROTOCOL: protocols,
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
  };
  return { ...Object.fromEntries(inherited), ...guards, LC_ALL: "C" };
}

function fetchSettings(root: string): string[] {
  const gh = (findProgram("gh") ?? "gh").replaceAll("'", String.raw`'\''`);
  const settings = [
    // Git asks gh for the password. The empty entry drops the helpers that would store it.
    "credential.helper=",
    `credential.helper=!'${gh}' auth git-credential`,
    `core.hooksPath=${join(root, "no-hooks")}`,
    // Only this version lets git ask for a commit by its id.
    "protocol.version=2",
  ];
  return settings.flatMap((setting) => ["-c", setting]);
}

/** Gives git's reason where it fails, else null. A commit gets its ref only once it is whole. */
async function fetchFrom(
  source: { url: string; protocols: string },
  commits: readonly string[],
  { root, signal }: { root: string; signal: AbortSignal | undefined },
): Promise<string | null> {
  const refspecs = commits.map((commit) => `+${commit}:${KEPT_REFS}${commit}`);
  const args = [...fetchSettings(root), "fetch", ...FETCH_FLAGS, "--", source.url, ...refspecs];
  const result = await runProgram("git", ["-C", root, ...args], {
    env: fetchEnvironment(source.protocols),
    cwd: dirname(process.execPath),
    timeoutMs: TIME_LIMIT_MS,
    signal,
  });
  if (result?.exitCode === 0) return null;
  return result?.stderr.trim().slice(-LONGEST_REASON) || "it did not finish";
}

async function missingFrom(root: string, commits: readonly string[]): Promise<string[]> {
  const listing = await git({ root }, ["for-each-ref", "--format=%(objectname)", KEPT_REFS]);
  const present = new Set(listing.toString().split("\n"));
  return [...new Set(commits)].filter((commit) => !present.has(commit));
}

async function prepare(root: string): Promise<void> {
  // A fetch that was killed leaves this behind, and git would refuse every later one.
  rmSync(join(root, ".git", "shallow.lock"), { force: true });
  const { stdout } = await tryGit({ root }, ["rev-parse", "--git-dir"]);
  if (stdout.toString().trim() === ".git") return;
  await git({ root }, ["init", "--quiet", "--template=", "--object-format=sha1"]);
}

async function fill(root: string, url: string, wanted: Wanted): Promise<void> {
  const { commits, ifPossible = [], clone, signal } = wanted;
  const place = { root, signal };
  if (clone !== null) {
    // One at a time, since a fetch fails whole where the clone lacks one commit.
    for (const commit of await missingFrom(root, [...commits, ...ifPossible])) {
      await fetchFrom({ url: clone, protocols: "file" }, [commit], place);
    }
  }

  // The user's own `insteadOf` may lead from the https address to SSH, or to a local mirror.
  const server = { url: `${url}.git`, protocols: "https:ssh:file" };
  const missing = await missingFrom(root, commits);
  const failure = missing.length > 0 ? await fetchFrom(server, missing, place) : null;
  if (failure !== null) {
    const message = asSentence(`Git could not fetch the pull request from ${url}: ${failure}`);
    throw new ClonstError("exec_failed", message, { hint: tryAgain("Fix what git reports.") });
  }
  for (const commit of await missingFrom(root, ifPossible)) {
    await fetchFrom(server, [commit], place);
  }
}

/** Gives the folder of a repository that holds these commits. The user's clone is only read. */
export async function mirrorOf(
  home: Home,
  address: RepositoryAddress,
  wanted: Wanted,
): Promise<string> {
  const url = repositoryUrl(address);
  const name = sha256(url.toLowerCase()).slice(0, 16);
  const mirrors = join(home.logs, "pulls");
  const root = realpathSync.native(makePrivateFolder(join(mirrors, name)));
  const lock = await acquireLock(mirrors, name, { waitMs: TIME_LIMIT_MS });
  if (lock === null) {
    throw new ClonstError("busy", `Another program is still fetching from ${url}.`, {
      hint: tryAgain(),
    });
  }
  try {
    await prepare(root);
    await fill(root, url, wanted);
    return root;
  } finally {
    lock.release();
  }
}
