import type { Config } from "../../settings/schema.ts";
import type { Blobs } from "../../store/blobs.ts";
import type { Snapshot } from "../snapshot.ts";

/** What a reviewer may see: the subject, and the project where `projectPath` opens it. */
export interface LookUpScope {
  snapshot: Snapshot;
  blobs: Blobs;
  projectPath: string | null;
  config: Config;
}
