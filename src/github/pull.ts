// What GitHub says about one pull request.

import * as z from "zod";
import { invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { type PullAddress, pullPath, repositoryPath, repositoryUrl } from "./address.ts";
import { ask, contentOf, send } from "./gh.ts";

export interface Pull extends PullAddress {
  title: string;
  description: string;
  head: string;
  /** The latest commit of the branch that it is to be merged into. */
  baseTip: string;
  mergeBase: string;
}

const commitSchema = z.object({ sha: z.string().regex(/^[0-9a-f]{40}$/) });
const pullSchema = z.object({
  title: z.string(),
  body: z.string().nullable(),
  head: commitSchema,
  base: commitSchema,
});
const comparisonSchema = z.object({ merge_base_commit: commitSchema });

export async function readPull(address: PullAddress, signal?: AbortSignal): Promise<Pull> {
  const { host } = address;
  const request = { host, path: pullPath(address), signal };
  const reply = await send(request);
  if (reply.status === 404) {
    throw invalidInput(
      `${repositoryUrl(address)} has no pull request ${address.number}, or gh's account may not see it.`,
      advice("Check the number. From a fork, give the pull request's whole URL."),
    );
  }
  const { title, body, head, base } = contentOf(request, reply, pullSchema);
  // GitHub knows the merge base, so no history has to be fetched to find it.
  const path = `${repositoryPath(address)}/compare/${base.sha}...${head.sha}?per_page=1`;
  const comparison = await ask({ host, path, signal }, comparisonSchema);
  return {
    ...address,
    title,
    description: body ?? "",
    head: head.sha,
    baseTip: base.sha,
    mergeBase: comparison.merge_base_commit.sha,
  };
}
