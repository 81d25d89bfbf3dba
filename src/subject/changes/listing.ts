// What `collect` is asked, and what the two ways of listing a target give back to it.

import type { Omission, Target } from "../../api/subject.ts";
import type { Config } from "../../settings/schema.ts";
import type { Entry } from "../git/entries.ts";
import type { Repository } from "../git/repository.ts";
import type { Project } from "../shared-settings/read.ts";
import type { Source } from "../snapshot.ts";
import type { FetchedPull } from "./list-pull.ts";
import type { Reader } from "./sides.ts";

export interface CollectRequest extends Pick<Reader, "recall" | "decode"> {
  target: Target;
  projectPath: string | null;
  cwd: string;
  /** Of the review's last snapshot. */
  pinned: Source | null;
  /** Set for the scope `pr`. */
  pull?: FetchedPull | null;
  /** The files that the review has shown so far. A mark as generated takes none of them away. */
  shownBefore?: ReadonlySet<string>;
  config: Config;
}

export interface Listing {
  source: Source;
  repository: Repository | null;
  /** All that may differ in the worktree, selected or not. */
  entries: Entry[];
  /** The entries that the target names. */
  selected: Entry[];
  omitted: Omission[];
  /** Changed paths that are left out because they lie outside the chosen root. */
  outside: string[];
  /** Those of `paths` under which nothing changed. */
  unmatched: string[];
}

export interface Listed {
  listing: Listing;
  /** Null outside git. */
  project: Project | null;
}
