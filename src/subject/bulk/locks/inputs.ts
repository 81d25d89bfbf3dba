// The hash of a round's inputs. The first release omitted lock files, so they count as a later input.

import { hashInputs, type InputsByRelease } from "../../../ledger/inputs.ts";
import type { Review } from "../../../ledger/state.ts";
import { hashWithLocksOmitted, lockVersions, subjectHash } from "../../hashes.ts";
import type { Snapshot } from "../../snapshot.ts";

export function inputsOf(
  review: Review | null,
  snapshot: Snapshot,
  yardstick: readonly unknown[],
  laterInputs: InputsByRelease,
): string {
  const withLocksOmitted = hashWithLocksOmitted(snapshot);
  // A round that kept an earlier release's hash may have shown a lock file that has changed since.
  const lastSubject = review?.rounds.at(-1)?.attempt.snapshot.subject_hash;
  const mayKeepHash = lastSubject === withLocksOmitted || lastSubject === subjectHash(snapshot);
  const inputs = [[withLocksOmitted, ...yardstick], ...laterInputs, [lockVersions(snapshot)]];
  return hashInputs(mayKeepHash ? review : null, inputs);
}
