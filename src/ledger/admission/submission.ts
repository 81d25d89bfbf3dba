import type { SnapshotSummary } from "../../api/subject.ts";
import type { Notes, RoundStart, Settings } from "../events.ts";
import type { ForeignFinding } from "../rules/inherit.ts";

/** What differs from the last round that counts. */
export interface Outdated {
  /** The subject's files that have changed, joined it or left it. */
  files: string[];
  /** The new hash of each file outside the subject that a look-up showed, and that has changed. */
  outside: Record<string, string>;
  /** The texts that reviewers searched for, and that a changed file holds more or less often. */
  searches: string[];
}

/** A call, once its subject is read. Its decisions are already in the review. */
export interface Submission extends Pick<RoundStart, "panel" | "inputs" | "yardstick" | "project"> {
  settings: Settings;
  notes: Notes | null;
  /** Whether the call brought a decision, and whether one of those is a waiver. */
  decides: boolean;
  waives: boolean;
  snapshot: SnapshotSummary;
  /** For a later round of a subject in parts. */
  outdated?: Outdated | undefined;
  /** What other reviews have open on this subject. */
  inherited?: ForeignFinding[];
  /** A standing decision has come or gone, so that the last round's answers no longer serve. */
  standingChanged?: boolean;
}
