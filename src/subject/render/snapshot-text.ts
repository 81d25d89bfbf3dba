// What a reviewer reads of a snapshot.

import type { Blobs } from "../../store/blobs.ts";
import { pathWithin, showPath } from "../paths.ts";
import type { Snapshot, Source } from "../snapshot.ts";
import { differenceParts } from "./difference.ts";
import { CONTENT, joinParts, type Part, wholePart } from "./sections.ts";
import { differFor, partAgainstBase } from "./stored-file.ts";

export function renderWhole(snapshot: Snapshot, blobs: Blobs): string {
  const { content, source, files } = snapshot;
  if (!source || files.length === 0) return content ? blobs.get(content.blob) : "";
  const diff = differFor(snapshot);
  const parts: Part[] = [];
  if (content) parts.push(wholePart(CONTENT, ["from the author"], blobs.get(content.blob)));
  for (const file of files) parts.push(partAgainstBase(file, snapshot, blobs, diff));
  return joinParts(introduce(source, snapshot), parts);
}

/** What turns `earlier` into `later`; "" where they are the same. */
export function renderDifference(earlier: Snapshot, later: Snapshot, blobs: Blobs): string {
  const parts = differenceParts(earlier, later, blobs);
  if (parts.length === 0) return "";
  return joinParts(
    "Diffs start from the text that you last saw, or from the base where a part says so.",
    parts,
  );
}

export function renderRules(snapshot: Snapshot, blobs: Blobs): string {
  if (snapshot.rules.length === 0) return "";
  const parts = snapshot.rules.map(({ path, blob, before_change }) => {
    const folder = path.includes("/")
      ? `for ${showPath(path.slice(0, path.lastIndexOf("/") + 1))}`
      : "for all files";
    const notes = before_change
      ? [folder, "as it was before this change; still applies"]
      : [folder];
    return { name: showPath(path), notes, body: blobs.get(blob).replace(/(?<!\n)$/, "\n") };
  });
  return joinParts("", parts);
}

function introduce(source: Source, { layout, context_lines }: Snapshot): string {
  const sentences = [comparison(source)];
  const below = pathWithin(source.origin.root, source.folder);
  if (below) {
    sentences.push(
      `Paths start at the repository's top level; the project's folder is ${showPath(below)}/.`,
    );
  }
  if (layout === "shrunk") {
    sentences.push(`To fit the size limit, only ${context_lines} lines surround each change.`);
  }
  return sentences.join(" ");
}

function comparison({ target, origin, tip }: Source): string {
  if (target.scope === "files") return "Whole files.";
  const base = origin.base ? `commit ${origin.base.slice(0, 10)}` : "an empty repository";
  const uncommitted = target.scope === "staged" ? "The index" : "The working tree";
  const reviewed = tip ? `Commit ${tip.slice(0, 10)}` : uncommitted;
  return `${reviewed}, compared with the base, ${base}.`;
}
