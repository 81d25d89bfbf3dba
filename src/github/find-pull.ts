// From a number, a URL or a branch to the pull request that is meant.

import * as z from "zod";
import { invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { askGit } from "../subject/git/command.ts";
import type { Location } from "../subject/git/repository.ts";
import {
  parsePullNumber,
  parsePullUrl,
  type PullAddress,
  type RepositoryAddress,
  repositoryPath,
  repositoryUrl,
} from "./address.ts";
import { unknownHost } from "./failures.ts";
import { ask } from "./gh.ts";
import { isKnownHost, remotesOf, repositoryInEnvironment } from "./remotes.ts";

const EXAMPLE_URL = "https://github.com/OWNER/REPO/pull/12";

async function repositoriesOf(checkout: Location | null): Promise<RepositoryAddress[]> {
  const named = repositoryInEnvironment();
  if (named) return [named];
  const remotes = checkout ? await remotesOf(checkout.root) : [];
  return [...new Map(remotes.map((remote) => [repositoryUrl(remote), remote])).values()];
}

const noRemote = (checkout: Location | null): Error =>
  invalidInput(
    checkout
      ? `No remote of ${checkout.root} is on GitHub, or on a server that gh is logged in to.`
      : "Outside a git checkout, only a URL names a pull request.",
    advice(
      `Give the pull request's URL, as in ${EXAMPLE_URL}. An enterprise server needs \`gh auth login --hostname HOST\` first.`,
    ),
  );

export async function namedPull(typed: string, checkout: Location | null): Promise<PullAddress> {
  const byUrl = parsePullUrl(typed);
  if (byUrl) {
    if (await isKnownHost(byUrl.host)) return byUrl;
    throw unknownHost(byUrl.host);
  }
  const number = parsePullNumber(typed);
  if (number === null) {
    throw invalidInput(
      `${JSON.stringify(typed)} names no pull request.`,
      advice(`Give its number, or its URL, as in ${EXAMPLE_URL}.`),
    );
  }
  const [repository] = await repositoriesOf(checkout);
  if (!repository) throw noRemote(checkout);
  return { host: repository.host, owner: repository.owner, name: repository.name, number };
}

const branchSetting = ({ root, branch }: Location, key: string): Promise<string | null> =>
  askGit({ root }, "config", "--get", `branch.${branch}.${key}`);

/** Each `owner:branch` under which the branch may have been pushed, the likeliest first. */
async function headsOf(checkout: Location, upstream: string | null): Promise<string[]> {
  const remotes = await remotesOf(checkout.root);
  const pushRemote = await branchSetting(checkout, "pushRemote");
  const tracked = await branchSetting(checkout, "remote");
  const own = remotes.filter(({ remote }) => remote === (pushRemote ?? tracked));
  const heads = [...own, ...remotes].map(({ owner }) => `${owner}:${checkout.branch}`);
  const upstreamOwner = remotes.find(({ remote }) => remote === tracked)?.owner;
  if (upstreamOwner && upstream) {
    heads.push(`${upstreamOwner}:${upstream.replace("refs/heads/", "")}`);
  }
  return [...new Set(heads)];
}

export async function pullOfBranch(checkout: Location): Promise<PullAddress> {
  const hint = advice("Push the branch and open a pull request, or name one with --pr.");
  if (checkout.branch === null) throw invalidInput("No branch is checked out.", hint);
  const upstream = await branchSetting(checkout, "merge");
  // `gh pr checkout` sets this for a fork's branch.
  const number = /^refs\/pull\/(\d+)\/head$/.exec(upstream ?? "")?.[1];
  if (number) return namedPull(number, checkout);

  const repositories = await repositoriesOf(checkout);
  if (repositories.length === 0) throw noRemote(checkout);
  const heads = await headsOf(checkout, upstream);
  for (const repository of repositories) {
    for (const head of heads) {
      const path = `${repositoryPath(repository)}/pulls?head=${encodeURIComponent(head)}`;
      const listed = z.object({ number: z.int() }).array();
      const [pull] = await ask({ host: repository.host, path }, listed);
      if (pull) return { ...repository, number: pull.number };
    }
  }
  throw invalidInput(`The branch ${checkout.branch} has no open pull request.`, hint);
}
