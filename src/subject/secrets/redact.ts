// Replaces each credential by a marker, keeping every line where it is.

import type { Config } from "../../settings/schema.ts";
import type { Blobs } from "../../store/blobs.ts";
import { listSome } from "../../text/list.ts";
import { findCredentials } from "./find.ts";
import { PLAIN_MARKER, taggedMarker } from "./marker.ts";
import { withoutOrdinary } from "./ordinary.ts";
import type { Span } from "./span.ts";

export interface Redacted {
  text: string;
  /** They name the place, and never a value. */
  warnings: string[];
}

export interface TextOrigin {
  /** The file's path, which tells what kind of text it is. Null for pasted text. */
  path: string | null;
  /** What a warning calls it. */
  place: string;
}

/** In order, with overlapping spans joined. */
function joined(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((one, other) => one.start - other.start)) {
    const last = result.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else result.push({ ...span });
  }
  return result;
}

function replaceSpans(
  text: string,
  spans: readonly Span[],
  place: string,
  markerFor: (credential: string) => string,
): Redacted {
  if (spans.length === 0) return { text, warnings: [] };
  const pieces: string[] = [];
  const lines = new Set<string>();
  let done = 0;
  let line = 1;
  for (const { start, end } of joined(spans)) {
    const kept = text.slice(done, start);
    line += kept.split("\n").length - 1;
    lines.add(String(line));
    pieces.push(kept, markerFor(text.slice(start, end)));
    done = end;
  }
  const where = `${place}, ${lines.size > 1 ? "lines" : "line"} ${listSome([...lines])}`;
  const kinds = listSome([...new Set(spans.map(({ kind }) => kind))]);
  return {
    text: pieces.join("") + text.slice(done),
    warnings: [`A credential was replaced by ${PLAIN_MARKER} in ${where} (${kinds}).`],
  };
}

/**
 * For what is said about the work, by its author, the user or a reviewer. All markers are alike:
 * a reviewer whose own words came back tagged could test a guess against the files' markers.
 */
export async function redact(
  text: string,
  place: string,
  config: Pick<Config, "redact_secrets">,
): Promise<Redacted> {
  if (!config.redact_secrets) return { text, warnings: [] };
  return replaceSpans(text, await findCredentials(text), place, () => PLAIN_MARKER);
}

/** For the work itself. Each credential has its own marker in a review, so that a change of one shows. */
export async function redactFile(
  text: string,
  { path, place }: TextOrigin,
  config: Pick<Config, "redact_secrets">,
  blobs: Pick<Blobs, "markerKey">,
): Promise<Redacted> {
  if (!config.redact_secrets) return { text, warnings: [] };
  const spans = withoutOrdinary(await findCredentials(text), text, path);
  return replaceSpans(text, spans, place, (value) => taggedMarker(value, blobs.markerKey()));
}
