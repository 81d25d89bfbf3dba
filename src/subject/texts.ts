// Redacts and stores a snapshot's texts, scanning none that the last snapshot already holds.

import type { StoredText } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import { type Blobs, unlessMissing } from "../store/blobs.ts";
import { foldDataRuns } from "./bulk/data-runs.ts";
import type { Form } from "./bulk/form.ts";
import type { Reader } from "./changes/sides.ts";
import { PLAIN_MARKER } from "./secrets/marker.ts";
import { redactFile, type TextOrigin } from "./secrets/redact.ts";
import type { Snapshot, Version } from "./snapshot.ts";

interface FileText {
  hash: string;
  text: string;
  /** Absent for plain UTF-8. */
  encoding?: string | undefined;
  form?: Form | undefined;
}

export interface Texts {
  store(file: FileText, origin: TextOrigin): Promise<StoredText>;
  recall: NonNullable<Reader["recall"]>;
  warnings: string[];
}

/** Only for plain UTF-8 does a hash settle the text. In other encodings, the decoder has a say. */
function reusableVersions(snapshot: Snapshot | null): Version[] {
  const sides = snapshot?.files.flatMap(({ before, after }) => [before, after]) ?? [];
  return sides
    .filter((side) => side !== null)
    .filter((side) => !side.unfit && !side.encoding && !side.form);
}

export function openTexts(previous: Snapshot | null, config: Config, blobs: Blobs): Texts {
  const usable = previous?.redacted === config.redact_secrets ? previous : null;
  const versions = reusableVersions(usable);
  const stored = [...versions, ...(usable?.rules ?? [])];
  const byHash = new Map(stored.map(({ hash, blob }) => [hash, blob]));
  const byOid = new Map(versions.map(({ oid, hash }) => [oid, hash]));
  const warnings: string[] = [];

  function known(hash: string): string | null {
    const blob = byHash.get(hash);
    const text = blob === undefined ? null : unlessMissing(() => blobs.get(blob));
    // Earlier releases stored one marker for every credential, which would hide a change of one.
    if (text === null || text.includes(PLAIN_MARKER)) return null;
    // They also stored runs of data whole.
    return foldDataRuns(text) === text ? text : null;
  }

  return {
    warnings,
    recall(oid) {
      const hash = byOid.get(oid);
      const text = hash === undefined ? null : known(hash);
      return hash === undefined || text === null ? null : { hash, text };
    },
    async store({ hash, text, encoding, form }, origin) {
      const kept = encoding || form ? undefined : byHash.get(hash);
      if (kept !== undefined && known(hash) !== null) return { hash, blob: kept };
      const redacted = await redactFile(text, origin, config, blobs);
      warnings.push(...redacted.warnings);
      const blob = blobs.put(foldDataRuns(redacted.text));
      // A copy is scanned again, so that its place is named too.
      if (redacted.warnings.length === 0 && !form) byHash.set(hash, blob);
      return { hash, blob };
    },
  };
}
