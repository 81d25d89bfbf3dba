// Whether a review has seen a plan. Authors retype a plan when they paste it, so its layout does not count.
import type { Review } from "../review/state.ts";
import type { StoredText } from "../review/subject.ts";
import { MissingBlob, openBlobs } from "../store/blobs.ts";
import type { Home } from "../store/home.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import { sha256 } from "../text/hash.ts";
import type { Memory } from "./memory.ts";
import type { Project } from "./project.ts";
import { mustHold, reviewsOf } from "./reviews.ts";

const withoutLayout = (text: string): string => text.replace(/\s+/g, "");

function hasSeen(home: Home, review: Review, plan: string): boolean {
  const blobs = openBlobs(home, review.threadId);
  // The stored text is redacted, so only its hash can match a plan that holds a credential.
  const hashes = [plan, plan.trim(), `${plan.trim()}\n`].map((text) => sha256(text.replaceAll("\r\n", "\n")));
  const holdsPlan = (text: StoredText | null): boolean =>
    text !== null && (hashes.includes(text.hash) || withoutLayout(blobs.get(text.blob)).includes(withoutLayout(plan)));
  try {
    return review.rounds.some(({ attempt: { settings, snapshot } }) => {
      if (holdsPlan(settings.content)) return true;
      if (settings.target?.scope !== "files") return false;
      return loadSnapshot(blobs, snapshot.key).files.some(({ after }) => holdsPlan(after));
    });
  } catch (error) {
    if (error instanceof MissingBlob) return false;
    throw error;
  }
}

export function planNeedsReview(home: Home, project: Project, memory: Memory, plan: string): boolean {
  const reviews = reviewsOf(home, project, 0);
  // An author that did as it was told must not be sent back again for its wording, or because the reviewer failed.
  const answersReminder = ({ settings, updatedAt }: Review): boolean =>
    (settings.content !== null || settings.target?.scope === "files") &&
    Date.parse(updatedAt) >= (memory.planSentBackAt ?? Infinity);
  if (reviews.some((review) => answersReminder(review) || hasSeen(home, review, plan))) return false;
  return !mustHold(home, project, memory.startedAt);
}
