// Divides a snapshot that is too large for one conversation into parts.

import { ClonstError } from "../../api/error.ts";
import type { Blobs } from "../../store/blobs.ts";
import { showPath } from "../paths.ts";
import { CONTENT, headingBytes, isDiff, type Section, WHOLE_TEXT } from "../render/sections.ts";
import { contentSection } from "../render/snapshot-text.ts";
import { differFor, sectionAgainstBase } from "../render/stored-file.ts";
import type { Part, Snapshot, StoredPiece } from "../snapshot.ts";
import { cutIntoPieces } from "./cut.ts";
import { MOST_PARTS, tooManyParts } from "./estimate.ts";
import { capacityOf, pack, type Placed } from "./pack.ts";
import { totalBytes } from "./related.ts";

/** A whole file, or one piece of a file that is cut. */
type Item = Placed & { piece?: StoredPiece };

interface Division {
  earlier: readonly Part[];
  limit: number;
  blobs: Blobs;
}

function lineTooLong(path: string, limit: number): ClonstError {
  const message = `${showPath(path)} has a line that is longer than max_subject_bytes (${limit}), so it fits no part.`;
  return new ClonstError("too_large", message, { hint: { kind: "leave_out_files" } });
}

function piecesOf(path: string, section: Section, { earlier, limit, blobs }: Division): Item[] {
  const earlierCuts = earlier.flatMap(({ id, files, pieces }) => [
    ...(files.includes(path) ? [{ row: 0, anchor: "", part: id }] : []),
    ...pieces.filter((piece) => piece.path === path).map((piece) => ({ ...piece, part: id })),
  ]);
  const heading = headingBytes(path);
  const sizes = { limit: limit - heading, capacity: capacityOf(limit) - heading };
  const pieces = cutIntoPieces({ text: section.body, isDiff: isDiff(section) }, earlierCuts, sizes);

  return pieces.map(({ text, earlierPart, row, anchor, line }, index) => {
    const bytes = heading + Buffer.byteLength(text);
    if (bytes > limit) throw lineTooLong(path, limit);
    const notes = section.notes.filter((note) => !note.startsWith(WHOLE_TEXT));
    notes.push(
      `piece ${index + 1} of ${pieces.length}, from line ${line}; other parts hold the rest`,
    );
    return { path, bytes, earlierPart, piece: { path, notes, blob: blobs.put(text), row, anchor } };
  });
}

export function divideIntoParts(snapshot: Snapshot, division: Division): Part[] {
  const { earlier, limit, blobs } = division;
  const earlierParts = new Map(earlier.flatMap(({ id, files }) => files.map((path) => [path, id])));
  const wasCut = new Set(earlier.flatMap(({ pieces }) => pieces.map(({ path }) => path)));

  function itemsOf(path: string, section: Section, earlierName = path): Item[] {
    const bytes = headingBytes(path) + Buffer.byteLength(section.body);
    const staysCut = wasCut.has(path) && section.body !== "";
    if (bytes > limit || staysCut) return piecesOf(path, section, division);
    const earlierPart = earlierParts.get(path) ?? earlierParts.get(earlierName) ?? null;
    return [{ path, bytes, earlierPart }];
  }

  const diff = differFor(snapshot);
  const { content, files } = snapshot;
  const items = content ? itemsOf(CONTENT, contentSection(blobs.get(content.blob))) : [];
  for (const file of files) {
    const section = sectionAgainstBase(file, snapshot, blobs, diff);
    items.push(...itemsOf(file.path, section, file.renamed_from ?? file.path));
  }

  const bins = pack(items, limit);
  if (bins.length > MOST_PARTS) throw tooManyParts(totalBytes(items), bins.length, limit);
  return bins.map(({ id, items: held }) => ({
    id,
    files: held.filter(({ piece }) => !piece).map(({ path }) => path),
    pieces: held.flatMap(({ piece }) => piece ?? []),
  }));
}
