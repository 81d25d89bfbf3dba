import { isAbsolute, join, posix, resolve } from "node:path";
import type { Anchor } from "../../api/subject.ts";
import type { Config } from "../../settings/schema.ts";
import { type Blobs, unlessMissing } from "../../store/blobs.ts";
import { decodeText, withLineFeeds } from "../../text/decode.ts";
import { readDisk } from "../disk.ts";
import { forbiddenUnder, isSecretReason } from "../omissions.ts";
import { isLinkFree, pathWithin, realPathOrNull } from "../paths.ts";
import { redact } from "../secrets/redact.ts";
import type { Snapshot } from "../snapshot.ts";
import { type Match, readingsOf, searcher } from "./match.ts";

interface Scene {
  snapshot: Snapshot;
  blobs: Blobs;
  projectPath: string | null;
  config: Config;
}

interface Claim {
  file?: string | null | undefined;
  line?: number | null | undefined;
  quote?: string | null | undefined;
}

/** `file` is null for pasted content. */
interface Document {
  file: string | null;
  text: string;
}

const LINES_AROUND = 2;
const MOST_QUOTED_LINES = 30;
const LONGEST_LINE = 400;
const LARGEST_PROJECT_FILE = 2_000_000;

/** Looks in the file that the reviewer named, then at its removed lines, then in the project, then in the rest. */
export async function anchorQuote(
  scene: Scene,
  { file = null, line = null, quote }: Claim,
): Promise<Anchor> {
  if (!quote?.trim()) return { anchored: null, file, line, excerpt: null };
  const { snapshot, blobs } = scene;
  const readings = readingsOf(quote);
  const name = file === null ? null : normalize(file, scene);
  const exact = snapshot.files.filter(
    ({ path, renamed_from }) => name && (path === name || renamed_from === name),
  );
  const named =
    exact.length > 0 ? exact : snapshot.files.filter(({ path }) => name && isAlike(path, name));
  const others = snapshot.files.filter((other) => !named.includes(other));
  const sides = (files: Snapshot["files"], side: "before" | "after"): Document[] =>
    files.flatMap((one) => stored(blobs, one.path, one[side]?.blob));
  const content = (): Document[] =>
    stored(blobs, snapshot.files.length > 0 ? null : file, snapshot.content?.blob);
  const places = [
    () => sides(named, "after"),
    () => sides(named, "before"),
    () => (snapshot.files.length === 0 ? content() : []),
    () => (name === null ? [] : inProject(scene, name)),
    () => [...sides(others, "after"), ...content()],
    () => sides(others, "before"),
  ];
  for (const documentsOf of places) {
    const found = nearest(await documentsOf(), readings, line);
    if (found) return anchorAt(found);
  }
  return { anchored: false, file, line, excerpt: null };
}

function normalize(file: string, { snapshot, projectPath }: Scene): string {
  const name = file.trim().replace(/:\d+(?:[:-]\d+)?$/, "");
  const roots = isAbsolute(name) ? [snapshot.source?.origin.root, projectPath] : [];
  const relative = roots.map((root) => root && pathWithin(root, name)).find(Boolean);
  return relative ?? posix.normalize(name.replaceAll("\\", "/"));
}

const isAlike = (path: string, name: string): boolean =>
  path.endsWith(`/${name}`) || name.endsWith(`/${path}`);

function stored(blobs: Blobs, file: string | null, blob: string | undefined): Document[] {
  // An answer that was paid for is worth more than its anchors.
  const text = blob === undefined ? null : unlessMissing(() => blobs.get(blob));
  return text === null ? [] : [{ file, text }];
}

async function inProject(
  { snapshot, projectPath, config }: Scene,
  name: string,
): Promise<Document[]> {
  const project = projectPath && realPathOrNull(projectPath);
  if (!project) return [];
  const root = snapshot.source?.origin.root ?? project;
  const forbidden = forbiddenUnder(project, config, [root]);
  for (const full of [resolve(root, name), resolve(project, name)]) {
    const path = pathWithin(project, full);
    if (!path || forbidden(path) || !isLinkFree(project, path)) continue;
    const file = pathWithin(root, full) ?? path;
    if (
      snapshot.omitted.some((omitted) => omitted.file === file && isSecretReason(omitted.reason))
    ) {
      continue;
    }
    const found = readDisk(join(project, path), LARGEST_PROJECT_FILE);
    const text = found?.whole ? decodeText(found.bytes) : null;
    if (text !== null) {
      return [{ file, text: (await redact(withLineFeeds(text), file, config)).text }];
    }
  }
  return [];
}

function nearest(
  documents: Document[],
  readings: string[][],
  line: number | null,
): (Document & Match) | undefined {
  const searches = documents.map((document) => ({ document, search: searcher(document.text) }));
  const distance = (match: Match): number => (line === null ? 0 : Math.abs(match.line - line));
  for (const reading of readings) {
    const matches = searches.flatMap(({ document, search }) =>
      search(reading).map((at) => ({ ...document, ...at })),
    );
    if (matches.length > 0) {
      return matches.reduce((best, match) => (distance(match) < distance(best) ? match : best));
    }
  }
  return undefined;
}

function anchorAt({ file, text, line, count }: Document & Match): Anchor {
  const quoted = Math.min(count, MOST_QUOTED_LINES);
  const first = Math.max(1, line - LINES_AROUND);
  const lines = text
    .replace(/\n$/, "")
    .split("\n")
    .slice(first - 1, line - 1 + quoted + LINES_AROUND)
    .map((one) => (one.length > LONGEST_LINE ? `${one.slice(0, LONGEST_LINE)}…` : one));
  return {
    anchored: true,
    file,
    line,
    excerpt: { first_line: first, lines, quoted_lines: quoted },
  };
}
