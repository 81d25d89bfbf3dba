// What a reviewer reads of a snapshot.
import type { StoredText } from "../../api/subject.ts";
import type { Blobs } from "../../store/blobs.ts";
import { MODE } from "../disk.ts";
import { isUnder, pathWithin, showPath } from "../paths.ts";
import {
  hasSameTarget,
  type Snapshot,
  type SnapshotFile,
  type Source,
  type Version,
} from "../snapshot.ts";
import { type Differ, differ } from "./hunks.ts";
import { filePart, joinParts, type Part, type Shown, wholePart } from "./sections.ts";

const CONTENT = "<content>";
const DIFFERENCE_CONTEXT = 3;

export function renderWhole(snapshot: Snapshot, blobs: Blobs): string {
  const { content, source, files } = snapshot;
  if (!source || files.length === 0) return content ? blobs.get(content.blob) : "";
  const diff = differ();
  return joinParts(describe(source), [
    ...(content ? [wholePart(CONTENT, ["from the author"], blobs.get(content.blob))] : []),
    ...files.map((file) => againstBase(file, snapshot, blobs, diff)),
  ]);
}

/** What turns `earlier` into `later`; "" where they are the same. */
export function renderDifference(earlier: Snapshot, later: Snapshot, blobs: Blobs): string {
  const diff = differ();
  const seen = new Map(earlier.files.map((file) => [file.path, file]));
  const present = new Set(later.files.flatMap((file) => [file.path, file.renamed_from]));
  const parts = [
    ...contentDifference(earlier.content, later.content, blobs, diff),
    ...later.files.flatMap((file): Part[] => {
      const old = seen.get(file.path);
      if (old && old.renamed_from === file.renamed_from && isSame(old.before, file.before)) {
        if (isSame(old.after, file.after)) return [];
        const [before, after] = [shown(old.after, blobs), shown(file.after, blobs)];
        return [
          filePart(
            { path: file.path, renamedFrom: null, before, after },
            diff,
            DIFFERENCE_CONTEXT,
            "restored",
          ),
        ];
      }
      const part = againstBase(file, later, blobs, diff);
      const note = old ? "its base moved, so this replaces what you saw" : "joins the subject";
      return [{ ...part, notes: [note, ...part.notes] }];
    }),
    ...earlier.files
      .filter(({ path }) => !present.has(path))
      .map((file) =>
        departure(file.path, file.before !== null && file.renamed_from === null, earlier, later),
      ),
    ...earlier.files
      .flatMap(({ renamed_from }) =>
        renamed_from === null || present.has(renamed_from) ? [] : renamed_from,
      )
      .map((path) => departure(path, true, earlier, later)),
    ...omissionDifference(earlier, later),
  ];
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

function describe({ target, origin, folder, tip }: Source): string {
  const base = origin.base ? `commit ${origin.base.slice(0, 10)}` : "an empty repository";
  const end = tip
    ? `Commit ${tip.slice(0, 10)}`
    : target.scope === "staged"
      ? "The index"
      : "The working tree";
  const below = pathWithin(origin.root, folder);
  const paths = below
    ? ` Paths start at the repository's top level; the project's folder is ${showPath(below)}/.`
    : "";
  return (
    (target.scope === "files" ? "Whole files." : `${end}, compared with the base, ${base}.`) + paths
  );
}

const shown = (version: Version | null, blobs: Blobs): Shown | null =>
  version && { ...version, text: blobs.get(version.blob) };

const isSame = (one: Version | null, other: Version | null): boolean =>
  one?.hash === other?.hash && one?.mode === other?.mode && one?.blob === other?.blob;

function againstBase(file: SnapshotFile, snapshot: Snapshot, blobs: Blobs, diff: Differ): Part {
  const [before, after] = [shown(file.before, blobs), shown(file.after, blobs)];
  const added = snapshot.source?.target.scope === "files" ? "file" : "new file";
  const part = filePart(
    { path: file.path, renamedFrom: file.renamed_from, before, after },
    diff,
    snapshot.context_lines,
    added,
  );
  return {
    ...part,
    notes: part.notes.map((note) => (note === "diff" ? "diff from the base" : note)),
  };
}

function contentDifference(
  old: StoredText | null,
  next: StoredText | null,
  blobs: Blobs,
  diff: Differ,
): Part[] {
  if (old?.hash === next?.hash && old?.blob === next?.blob) return [];
  if (!next) return [{ name: CONTENT, notes: ["left the subject"], body: "" }];
  const [before, after] = [old, next].map((text) =>
    shown(text && { ...text, mode: MODE.file, oid: null }, blobs),
  );
  const file = { path: CONTENT, renamedFrom: null, before: before ?? null, after: after ?? null };
  return [filePart(file, diff, DIFFERENCE_CONTEXT, "from the author")];
}

function departure(path: string, isInBase: boolean, earlier: Snapshot, later: Snapshot): Part {
  const because = (why: string): Part => ({
    name: showPath(path),
    notes: ["left the subject", why],
    body: "",
  });
  if (later.omitted.some(({ file }) => isUnder(file, path))) return because("now omitted");
  if (!hasSameTarget(earlier, later)) return because("the target changed");
  if (earlier.source?.origin.base !== later.source?.origin.base) {
    return because("the base moved, so what you saw of it may be part of the base now");
  }
  return because(isInBase ? "no longer differs from the base" : "removed");
}

function omissionDifference(earlier: Snapshot, later: Snapshot): Part[] {
  const onlyIn = (one: Snapshot, other: Snapshot, note: string): Part[] => {
    const others = new Set(other.omitted.map(({ file }) => file));
    return one.omitted
      .filter(({ file }) => !others.has(file))
      .map(({ file, reason }) => ({ name: showPath(file), notes: [note, reason], body: "" }));
  };
  return [
    ...onlyIn(later, earlier, "omitted"),
    ...onlyIn(earlier, later, "no longer listed as omitted"),
  ];
}
