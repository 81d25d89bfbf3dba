// From a path as a model writes it to the files that it means. Only names that may be read are ever
// compared.

import { isAbsolute, posix } from "node:path";
import { spellingDistance } from "../../text/nearest.ts";
import { selector } from "../changes/place.ts";
import { isUnder, pathWithin } from "../paths.ts";
import type { ReadableFiles } from "./readable-files.ts";

export interface NamedFiles {
  kind: "folder" | "pattern";
  name: string;
  includes: (name: string) => boolean;
}

export type NamedPlace =
  | { kind: "file"; name: string }
  | NamedFiles
  | { kind: "unknown"; name: string; near: string[] };

const LINE_SUFFIX = /(?::|#L)(\d+)(?:-L?(\d+)|:\d+)?$/;
const MOST_WILDCARDS = 4;
const MOST_NEAR_NAMES = 5;
const MOST_SPELLING_MISTAKES = 2;

/** The lines in "a.ts:10-20" or "a.ts#L10". */
export function linesInName(written: string): { from: number; to: number | null } | null {
  const [, from, to] = LINE_SUFFIX.exec(unquoted(written)) ?? [];
  return from ? { from: Number(from), to: to ? Number(to) : null } : null;
}

const unquoted = (written: string): string => written.trim().replace(/^(["'`])(.*)\1$/, "$2");

function tidied(written: string, files: ReadableFiles): string {
  const path = unquoted(written).replace(LINE_SUFFIX, "");
  const roots = isAbsolute(path) ? [files.root, files.project] : [];
  const relative = roots.map((root) => root && pathWithin(root, path)).find((one) => one !== null);
  const normal = posix.normalize((relative ?? path).replaceAll("\\", "/"));
  return normal.replace(/^\/|\/$/g, "").replace(/^\.$/, "");
}

/** The path as written, then from the project's folder, then without the `a/` or `b/` of a diff. */
function readingsOf(path: string, projectFolder: string): string[] {
  const paths = [path, path.replace(/^[ab]\//, "")];
  return [...new Set(paths.flatMap((one) => [one, posix.join(projectFolder, one)]))];
}

export function firstOf(names: Iterable<string>, most: number): string[] {
  const first: string[] = [];
  for (const name of names) {
    first.push(name);
    if (first.length === most) break;
  }
  return first;
}

function exactPlace(name: string, files: ReadableFiles): NamedPlace | null {
  if (files.has(name)) return { kind: "file", name };
  const wildcards = name.match(/\*+|\?/g)?.length ?? 0;
  // Each wildcard multiplies the time that a pattern can take.
  const isPattern = wildcards > 0 && wildcards <= MOST_WILDCARDS;
  const includes = isPattern ? selector([name]) : (other: string): boolean => isUnder(name, other);
  if (firstOf(files.names(includes), 1).length === 0) return null;
  return { kind: isPattern ? "pattern" : "folder", name, includes };
}

export async function findPlace(written: string, files: ReadableFiles): Promise<NamedPlace> {
  if (files.has(written)) return { kind: "file", name: written };
  const path = tidied(written, files);
  if (path === "") return { kind: "folder", name: "", includes: () => true };
  const projectFolder =
    (files.root && files.project && pathWithin(files.root, files.project)) || "";
  for (const reading of readingsOf(path, projectFolder)) {
    const place = exactPlace(reading, files);
    if (place) return place;
  }
  const isFromRoot = projectFolder !== "" && isUnder(projectFolder, path);
  const fromProject = isFromRoot ? path.slice(projectFolder.length + 1) : path;
  const dependency = await files.addDependency(fromProject);
  if (dependency !== null) return { kind: "file", name: dependency };

  const ending = `/${path}`.toLowerCase();
  const endsAlike = (name: string): boolean => `/${name}`.toLowerCase().endsWith(ending);
  const alike = firstOf(files.names(endsAlike), MOST_NEAR_NAMES);
  if (alike.length === 1 && alike[0]) return { kind: "file", name: alike[0] };
  return { kind: "unknown", name: path, near: alike.length > 0 ? alike : nearNames(path, files) };
}

const stemOf = (path: string): string =>
  path.slice(path.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");

/** Files of about the same name, or in a folder of that name. The most alike path comes first. */
function nearNames(path: string, files: ReadableFiles): string[] {
  const stem = stemOf(path);
  const mistakes = Math.min(MOST_SPELLING_MISTAKES, Math.floor(stem.length / 3));
  function isNear(name: string): boolean {
    if (`/${name}`.includes(`/${stem}/`)) return true;
    const other = stemOf(name);
    if (Math.abs(other.length - stem.length) > mistakes) return false;
    return spellingDistance(stem, other) <= mistakes;
  }
  const near = firstOf(files.names(isNear), 200);
  const distance = (name: string): number => spellingDistance(path, name);
  return near.sort((one, other) => distance(one) - distance(other)).slice(0, MOST_NEAR_NAMES);
}
