// Redacts and stores a snapshot's texts, scanning none that the last snapshot already holds.

import type { StoredText } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import { type Blobs, unlessMissing } from "../store/blobs.ts";
import type { Reader } from "./changes/sides.ts";
import { PLAIN_MARKER } from "./secrets/marker.ts";
import { redactFile, type TextOrigin } from "./secrets/redact.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Texts {
  store(hash: string, text: string, origin: TextOrigin): Promise<StoredText>;
  recall: NonNullable<Reader["recall"]>;
  warnings: string[];
}

export function openTexts(previous: Snapshot | null, config: Config, blobs: Blobs): Texts {
  const usable = previous?.redacted === config.redact_secrets ? previous : null;
  const sides = usable?.files.flatMap(({ before, after }) => [before, after]) ?? [];
  const versions = sides.flatMap((side) => (side && !side.unfit ? side : []));
  const byHash = new Map(
    [...versions, ...(usable?.rules ?? [])].map(({ hash, blob }) => [hash, blob]),
  );
  const byOid = new Map(versions.map(({ oid, hash }) => [oid, hash]));
  const warnings: string[] = [];

  function known(hash: string): string | null {
    const blob = byHash.get(hash);
    const text = blob === undefined ? null : unlessMissing(() => blobs.get(blob));
    // Earlier releases stored one marker for every credential, which would hide a change of one.
    return text?.includes(PLAIN_MARKER) ? null : text;
  }

  return {
    warnings,
    recall(oid) {
      const hash = byOid.get(oid);
      const text = hash === undefined ? null : known(hash);
      return hash === undefined || text === null ? null : { hash, text };
    },
    async store(hash, text, origin) {
      const kept = byHash.get(hash);
      if (kept !== undefined && known(hash) !== null) return { hash, blob: kept };
      const redacted = await redactFile(text, origin, config, blobs);
      warnings.push(...redacted.warnings);
      const blob = blobs.put(redacted.text);
      // A copy is scanned again, so that its place is named too.
      if (redacted.warnings.length === 0) byHash.set(hash, blob);
      return { hash, blob };
    },
  };
}
