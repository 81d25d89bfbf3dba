// What the journals and the settings say to a hook. Reading them takes longer than all the rest, so it is cached.
import { existsSync, readdirSync } from "node:fs";
import type { StoredText } from "../../api/subject.ts";
import { DEFAULT_DENY_READ } from "../../settings/deny-read.ts";
import type { Home } from "../../store/home.ts";
import { notesOf, stampOf } from "../../store/notes.ts";
import type { ReviewRecord } from "../chain.ts";
import type { Project } from "./project.ts";

export interface ReviewDigest {
  threadId: string;
  updatedAt: number;
  /** What it still needs, in a few words. Null for nothing. */
  unfinished: string | null;
  /** It runs, or awaits the user. */
  isHeld: boolean;
  goal: string | null;
  /** Whether its subject can be a plan: pasted text, or whole files. */
  isOfText: boolean;
  /** Those texts, as its reviewers answered them. */
  texts: StoredText[];
}

export interface Digest {
  /** This project's latest, newest first. */
  reviews: ReviewDigest[];
  /** What the repository's latest reviews say about each path. */
  records: [path: string, record: ReviewRecord][];
  quotaBackAt: number;
  patterns: { deny_read: string[]; exclude: string[] };
}

/** It holds while each of the files that it was read from keeps its stamp. */
export interface StampedDigest extends Digest {
  sources: [path: string, stamp: string | null][];
}

const EMPTY: Digest = {
  reviews: [],
  records: [],
  quotaBackAt: 0,
  patterns: { deny_read: DEFAULT_DENY_READ, exclude: [] },
};
const digests = notesOf<StampedDigest>("project");

const hasJournals = (home: Home): boolean =>
  existsSync(home.logs) && readdirSync(home.logs).some((name) => name.endsWith(".jsonl"));

export async function digestOf(home: Home, project: Project): Promise<Digest> {
  const key = `${project.root}\0${project.repository}`;
  const cached = digests.read(home, key);
  if (cached?.sources.every(([path, stamp]) => stampOf(path) === stamp)) return cached;
  if (!existsSync(home.config) && !hasJournals(home)) return EMPTY;
  const digest = (await import("./read.ts")).readDigest(home, project);
  // A process that dies changes no file.
  if (!digest.reviews.some(({ unfinished }) => unfinished === "running")) {
    digests.write(home, key, digest);
  }
  return digest;
}
