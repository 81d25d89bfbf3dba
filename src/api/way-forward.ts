// Where a review stands and what can be done next, as data. Each door puts it into its own words.

import type { ErrorKind } from "./error-kinds.ts";

export interface WayForward {
  situation: Situation;
  /** The usual one comes first. Empty where the review is done, or only questions hold it up. */
  choices: Choice[];
  /** The ids of the open questions. No round runs until they are answered. */
  questions: string[];
  /** What a later round must be given again: nothing, a text beside files, or a text alone. */
  pasted: "nothing" | "part" | "all";
}

export type Situation =
  | { reason: "consensus" | "accepted" | "question" | "findings" }
  | { reason: "limit" | "deadlock"; dispute: Dispute }
  | { reason: "absent"; failures: { seat: string; parts?: number[]; kind: ErrorKind }[] }
  | { reason: "partial"; shortfalls: Shortfall[] }
  | { reason: "stalled" | "long"; rounds: number };

export type Choice =
  /** `ordered` are those of the `findings` that the user has ruled must be fixed. */
  | { kind: "fix"; findings: string[]; ordered: string[] }
  | { kind: "reject"; findings: string[] }
  | { kind: "order_fix"; findings: string[] }
  | { kind: "waive"; findings: string[] }
  | { kind: "allow_round"; maxRounds: number; findings: string[]; deadlocked: string[] }
  | { kind: "ask_absent"; seats: string[] }
  | { kind: "drop_absent"; seats: string[]; remaining: string[] }
  /** An answer fell short, so the same subject is worth asking about again. */
  | { kind: "ask_again" }
  /** Every answer was given in full, and would only be repeated without a note from the author. */
  | { kind: "explain" };

/** What the user needs in order to rule. */
export interface Dispute {
  positions: Positions[];
  /** What the author rejected in free text, where a finding has no response of its own. */
  generalRejection: string | null;
}

/** The latest word of each side on one finding. */
export interface Positions {
  id: string;
  description: string;
  /** `yields` says that the reviewer would close it, although the user ordered a fix. */
  reviewer: { text: string; yields: boolean } | null;
  author: { action: string; text: string; alternative: string | null } | null;
}

/** Why a reviewer's answer does not count as given in full. */
export type Shortfall =
  | { reviewer: string; cause: "blocked"; by: string }
  | { reviewer: string; cause: "unreadable" | "inconsistent" };
