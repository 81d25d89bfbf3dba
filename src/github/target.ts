// From a target of the scope `pr` to commits that can be read like any others.

import { join } from "node:path";
import { invalidInput } from "../api/error.ts";
import { advice } from "../api/hints.ts";
import { phrase, scopeTerm } from "../api/phrase.ts";
import type { Origin, Target } from "../api/subject.ts";
import { identifyRepository } from "../approvals/repository/identify.ts";
import type { Home } from "../store/home.ts";
import type { FetchedPull } from "../subject/changes/list-pull.ts";
import { namedPaths } from "../subject/changes/place.ts";
import { locateRepository, type Location } from "../subject/git/repository.ts";
import { realPathOrNull } from "../subject/paths.ts";
import {
  isSameUrl,
  parsePullNumber,
  parsePullUrl,
  type PullAddress,
  pullUrl,
  repositoryUrl,
} from "./address.ts";
import { namedPull } from "./find-pull.ts";
import { mirrorOf } from "./mirror.ts";
import { readPull } from "./pull.ts";
import { remotesOf } from "./remotes.ts";

interface Call {
  target: Target;
  /** Where the review began. Its remotes say which repository a number means. */
  folder: string;
  /** Of the review's last snapshot. */
  earlier: Origin | null;
  home: Home;
  signal: AbortSignal | undefined;
}

/** A later round stays with its pull request, whatever becomes of the remotes. */
async function addressFor(
  { target, earlier }: Call,
  checkout: Location | null,
): Promise<PullAddress> {
  if (target.ref === undefined) {
    throw invalidInput(
      phrase`${scopeTerm("pr")} needs a ref.`,
      advice("Give the pull request's number or URL."),
    );
  }
  const pinned = parsePullUrl(earlier?.pull?.url ?? "");
  if (pinned?.number === parsePullNumber(target.ref)) return pinned;
  const address = await namedPull(target.ref, checkout);
  if (pinned === null) return address;
  if (isSameUrl(pullUrl(address), pullUrl(pinned))) return pinned;
  throw invalidInput(`This review is of ${pullUrl(pinned)}, and cannot go on with another.`, {
    kind: "start_new_review",
  });
}

/** The checkout's git folder, where it is a clone of the pull request's repository. */
async function cloneOf(address: PullAddress, checkout: Location | null): Promise<string | null> {
  if (checkout === null) return null;
  const urls = (await remotesOf(checkout.root)).map(repositoryUrl);
  return urls.some((url) => isSameUrl(url, repositoryUrl(address))) ? checkout.repository : null;
}

/** `words` are its title and description, unredacted. */
export async function fetchPull(call: Call): Promise<FetchedPull & { words: string }> {
  const { target, earlier, home, signal } = call;
  const folder = realPathOrNull(call.folder) ?? call.folder;
  const checkout = await locateRepository(folder);
  const pull = await readPull(await addressFor(call, checkout), signal);
  const clone = await cloneOf(pull, checkout);
  // From the checkout, since Clonst's copy lacks the history by which a repository is known.
  if (clone && checkout) await identifyRepository(home, checkout);
  const root = await mirrorOf(home, pull, {
    commits: [pull.mergeBase, pull.baseTip, pull.head],
    // It shows whether a file that has left the pull request is back as it was.
    ifPossible: earlier?.base ? [earlier.base] : [],
    clone,
    signal,
  });
  const origin = {
    root,
    // Findings, approvals and decisions belong to the user's repository, as those of a commit do.
    repository: earlier?.repository ?? clone ?? join(root, ".git"),
    branch: null,
    base: pull.mergeBase,
    pull: { url: pullUrl(pull), head: pull.head, base_tip: pull.baseTip },
  };
  const paths = namedPaths(target, { root: checkout?.root ?? folder, folder, confined: false });
  return { origin, paths, words: `${pull.title}\n\n${pull.description}`.trim() };
}
