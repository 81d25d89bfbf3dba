import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { invalidInput } from "../../api/error.ts";
import { pathWithin } from "../paths.ts";
import { askGit, fieldsOf, type GitContext, gitFailed, tryGit } from "./command.ts";
import { whyForeign } from "./foreign.ts";
import { rebaseState } from "./rebasing.ts";

export interface Location {
  /** The worktree's top level. */
  root: string;
  /** The real path of the common git folder. */
  repository: string;
  branch: string | null;
}

export interface Repository extends Location, GitContext {
  /** The real path of this worktree's own git folder. */
  gitFolder: string;
  head: string | null;
  hashName: string;
  tracksModes: boolean;
  sparse: boolean;
  /** Whether a filter that encrypts files is set up. */
  encrypts: boolean;
}

type Found = Location & Pick<Repository, "gitFolder" | "head" | "hashName">;

export const ENCRYPTING_FILTER = /^(?:git-)?crypt(?:-|$)/;

const QUESTIONS = [
  "--show-toplevel",
  "--absolute-git-dir",
  "--git-common-dir",
  "--show-object-format",
];

async function find(folder: string): Promise<Found> {
  const command = ["rev-parse", ...QUESTIONS, "--verify", "-q", "HEAD"];
  const { stdout, stderr } = await tryGit({ root: folder }, command);
  const [top, gitFolder, common, format, head] = stdout.toString().split("\n");
  if (!top || !gitFolder || !common) {
    if (!/not a git repository|work tree/.test(stderr)) throw gitFailed(folder, stderr);
    throw invalidInput(`${folder} is not in a git worktree.`, { kind: "name_repository" });
  }
  const root = realpathSync.native(top);
  // `core.worktree` can name any folder on the machine.
  if (pathWithin(root, folder) === null) {
    throw gitFailed(folder, `its worktree is set to another folder, ${root}`);
  }
  return {
    root,
    repository: realpathSync.native(resolve(folder, common)),
    branch: await currentBranch(root, gitFolder),
    head: head || null,
    hashName: format === "sha256" ? "sha256" : "sha1",
    gitFolder: realpathSync.native(gitFolder),
  };
}

async function currentBranch(root: string, gitFolder: string): Promise<string | null> {
  const head = readFileSync(join(gitFolder, "HEAD"), "utf8");
  let name = /^ref: refs\/heads\/(.+)/.exec(head)?.[1] ?? null;
  // With reftable storage the file is a placeholder.
  if (name === ".invalid") name = await askGit({ root }, "symbolic-ref", "-q", "--short", "HEAD");
  return name ?? /^refs\/heads\/(.+)/.exec(rebaseState(gitFolder, "head-name") ?? "")?.[1] ?? null;
}

/** The worktree that `cwd` is a part of, or null. */
export async function locateRepository(cwd: string): Promise<Location | null> {
  try {
    const folder = realpathSync.native(cwd);
    const { root, repository, branch } = await find(folder);
    const isForeign = (await whyForeign({ root }, folder)) !== null;
    return isForeign ? null : { root, repository, branch };
  } catch {
    return null;
  }
}

/** `folder` is a real path. Commands run on the result start no filter. */
export async function openRepository(folder: string): Promise<Repository> {
  const [found, settings] = await Promise.all([find(folder), readSettings(folder)]);
  const isOff = (key: string): boolean => /^(false|no|off|0)$/i.test(settings.get(key) ?? "");
  const filters = [...settings.keys()].filter((key) => key.startsWith("filter."));
  return {
    ...found,
    tracksModes: !isOff("core.filemode"),
    sparse: settings.has("index.sparse") && !isOff("index.sparse"),
    encrypts: filters.some((key) => ENCRYPTING_FILTER.test(key.split(".")[1] ?? "")),
    options: filters.flatMap(blankOut),
    env: { CLONST_BLANK: "", ...pendingIndex(found.gitFolder) },
  };
}

async function readSettings(folder: string): Promise<Map<string, string | undefined>> {
  const wanted = String.raw`^(filter\.|core\.filemode|index\.sparse)`;
  const outcome = await tryGit({ root: folder }, ["config", "-z", "--get-regexp", wanted]);
  // Git also fails, without a word, where none of them is set.
  if (!outcome.ok && outcome.stderr) throw gitFailed(folder, outcome.stderr);
  const settings = new Map<string, string | undefined>();
  for (const entry of fieldsOf(outcome.stdout)) {
    const [key = "", value] = entry.split("\n");
    settings.set(key, value);
  }
  return settings;
}

// `-c` splits at the first "=", which a filter's name may hold.
const blankOut = (key: string): string[] =>
  key.includes("=") ? [`--config-env=${key}=CLONST_BLANK`] : ["-c", `${key}=`];

/** In the hook of `git commit -a`, what is about to be committed stands in a temporary index. */
function pendingIndex(gitFolder: string): Record<string, string> {
  const index = process.env.GIT_INDEX_FILE;
  try {
    const path = index && realpathSync.native(index);
    return path && dirname(path) === gitFolder ? { GIT_INDEX_FILE: path } : {};
  } catch {
    return {};
  }
}
