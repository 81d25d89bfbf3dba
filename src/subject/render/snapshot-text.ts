// What a reviewer reads of a snapshot.

import type { Blobs } from "../../store/blobs.ts";
import { pathWithin, showPath } from "../paths.ts";
import type { Snapshot, Source } from "../snapshot.ts";
import { differenceSections } from "./difference.ts";
import { CONTENT, joinSections, type Section, wholeSection } from "./sections.ts";
import { differFor, sectionAgainstBase } from "./stored-file.ts";

export const contentSection = (text: string): Section =>
  wholeSection(CONTENT, ["from the author"], text);

/** `pieces` are shown after the files. They are stretches of files too large to show whole. */
export function renderWhole(
  snapshot: Snapshot,
  blobs: Blobs,
  pieces: readonly Section[] = [],
): string {
  const { content, source, files } = snapshot;
  const pasted = content ? blobs.get(content.blob) : "";
  if (files.length + pieces.length === 0) return pasted;
  const diff = differFor(snapshot);
  const sections = content ? [contentSection(pasted)] : [];
  for (const file of files) sections.push(sectionAgainstBase(file, snapshot, blobs, diff));
  return joinSections(source ? introduce(source, snapshot) : "", [...sections, ...pieces]);
}

/** What turns `earlier` into `later`; "" where they are the same. */
export function renderDifference(earlier: Snapshot, later: Snapshot, blobs: Blobs): string {
  const sections = differenceSections(earlier, later, blobs);
  if (sections.length === 0) return "";
  return joinSections(
    "Diffs start from the text that you last saw, or from the base where a section says so.",
    sections,
  );
}

export function renderRules(snapshot: Snapshot, blobs: Blobs): string {
  if (snapshot.rules.length === 0) return "";
  const sections = snapshot.rules.map(({ path, blob, before_change }) => {
    const folder = path.includes("/")
      ? `for ${showPath(path.slice(0, path.lastIndexOf("/") + 1))}`
      : "for all files";
    const notes = before_change
      ? [folder, "as it was before this change; still applies"]
      : [folder];
    return { name: showPath(path), notes, body: blobs.get(blob).replace(/(?<!\n)$/, "\n") };
  });
  return joinSections("", sections);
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
