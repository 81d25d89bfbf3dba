// Which repositories on GitHub a checkout belongs to.

import { askGit } from "../subject/git/command.ts";
import { runProgram } from "../system/program.ts";
import { parseRemoteUrl, type RepositoryAddress, repositoryAt } from "./address.ts";
import { runGh } from "./gh.ts";

export interface Remote extends RepositoryAddress {
  /** Git's name for it, such as `origin`. */
  remote: string;
}

const GITHUB = "github.com";
/** The order in which `gh` takes remotes for the one that holds the pull requests. */
const USUAL_NAMES = ["upstream", "github", "origin"];

/** `gh` sends an enterprise token to any host that it is given, so the user must have named the host. */
export async function isKnownHost(host: string): Promise<boolean> {
  if (host === GITHUB || host === process.env.GH_HOST?.toLowerCase()) return true;
  const { stdout } = await runGh(["config", "get", "user", "--host", host]);
  return stdout.trim() !== "";
}

/** People with two accounts give GitHub a second name in their SSH configuration. */
async function behindAlias(address: RepositoryAddress): Promise<RepositoryAddress | null> {
  const configuration = await runProgram("ssh", ["-G", address.host]);
  const host = /^hostname (.+)$/m.exec(configuration?.stdout ?? "")?.[1];
  const real = host ? repositoryAt(host, `${address.owner}/${address.name}`) : null;
  return real && (await isKnownHost(real.host)) ? real : null;
}

async function addressOf(root: string, remote: string): Promise<RepositoryAddress | null> {
  const written = await askGit({ root }, "config", "--get", `remote.${remote}.url`);
  const rewritten = await askGit({ root }, "remote", "get-url", "--", remote);
  for (const url of new Set([written ?? "", rewritten ?? ""])) {
    const address = parseRemoteUrl(url);
    if (address === null) continue;
    if (await isKnownHost(address.host)) return address;
    const real = url.startsWith("http") ? null : await behindAlias(address);
    if (real) return real;
  }
  return null;
}

/** The one that `gh repo set-default` chose comes first, then the usual names. */
export async function remotesOf(root: string): Promise<Remote[]> {
  const names = (await askGit({ root }, "remote"))?.split("\n").filter(Boolean) ?? [];
  const usual = USUAL_NAMES.filter((name) => names.includes(name));
  const remotes: Remote[] = [];
  for (const remote of new Set([...usual, ...names])) {
    const address = await addressOf(root, remote);
    if (address === null) continue;
    remotes.push({ ...address, remote });
    const chosen = await askGit({ root }, "config", "--get", `remote.${remote}.gh-resolved`);
    if (chosen === null) continue;
    // It is "base", or names the parent of a fork that has no remote of its own.
    const preferred = repositoryAt(address.host, chosen) ?? address;
    remotes.unshift({ ...preferred, remote: preferred === address ? remote : "" });
  }
  return remotes;
}

/** `GH_REPO` is `[host/]owner/name`. */
export function repositoryInEnvironment(): RepositoryAddress | null {
  const parts = (process.env.GH_REPO ?? "").split("/");
  const host = parts.length > 2 ? parts[0] : process.env.GH_HOST;
  return repositoryAt(host || GITHUB, parts.slice(-2).join("/"));
}
