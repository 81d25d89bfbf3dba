// poetry.lock and uv.lock. Both list each package with the files that it is published as.

import { parse } from "smol-toml";
import * as z from "zod";
import { type Fact, factsOf, fileSettings, type Package, tableSchema, word } from "./package.ts";

const fileSchema = z.looseObject({
  file: z.string().optional(),
  url: z.string().optional(),
  hash: z.string().optional(),
});
type PublishedFile = z.infer<typeof fileSchema>;

const filesSchema = z.array(fileSchema).default([]);
const entrySchema = z.looseObject({
  name: z.string(),
  version: z.string().default(""),
  source: tableSchema.default({}),
  files: filesSchema,
  wheels: filesSchema,
  sdist: fileSchema.optional(),
});
const lockSchema = z.looseObject({
  package: z.array(entrySchema),
  metadata: z.looseObject({ files: z.record(z.string(), filesSchema).default({}) }).optional(),
});

/** PyPI keeps each file in a folder that is named after its hash. */
const HASH_FOLDERS = /\/[\da-f]{2}\/[\da-f]{2}\/[\da-f]{60}$/;

/** Each gives the name and version of the release that a file is of. */
const WHEEL = /^([\w.]+-[\w.!+]+)(?:-[\w.]+){3,4}\.whl$/;
const SOURCE_ARCHIVE = /^([\w.!+-]+)\.(?:tar\.gz|zip)$/;

const normalized = (name: string): string => name.toLowerCase().replaceAll(/[-_.]+/g, "-");
const addressOf = ({ file, url }: PublishedFile): string => url ?? file ?? "";
const fileNameOf = (file: PublishedFile): string => addressOf(file).replace(/^.*\//s, "");
const folderOf = (file: PublishedFile): string =>
  addressOf(file)
    .replace(/\/?[^/]*$/, "")
    .replace(HASH_FOLDERS, "");

/** The whole name must fit: one that only begins with the release's may be another package's. */
function isFileOf(release: string, fileName: string): boolean {
  const match = WHEEL.exec(fileName) ?? SOURCE_ARCHIVE.exec(fileName);
  return normalized(match?.[1] ?? "") === normalized(release);
}

/** What does not follow from the release's name and version. */
function unusualFacts(file: PublishedFile, release: string): Fact[] {
  const { file: _name, url: _url, hash, size: _size, ...fields } = file;
  const { "upload-time": _time, upload_time: _olderTime, ...unknown } = fields;
  const name = fileNameOf(file);
  const facts = factsOf(unknown, `${word(name)}.`);
  if (!isFileOf(release, name)) facts.push({ field: "file", value: word(name) });
  if (!hash) facts.push({ field: "file-without-checksum", value: word(name) });
  return facts;
}

function checksumsByName(files: readonly PublishedFile[]): Map<string, string> {
  const checksums = new Map<string, string>();
  for (const file of files) {
    const name = fileNameOf(file);
    if (file.hash) checksums.set(name, `${checksums.get(name) ?? ""} ${file.hash}`.trim());
  }
  return checksums;
}

function packageOf(entry: z.infer<typeof entrySchema>, moreFiles: PublishedFile[]): Package {
  const { name, version, source, files, wheels, sdist, ...fields } = entry;
  const published = [...files, ...moreFiles, ...wheels, ...(sdist ? [sdist] : [])];
  const folders = new Set(published.map(folderOf).filter((folder) => folder !== ""));
  const origins = [
    ...factsOf(source).map(({ field, value }) => `${field} ${value}`),
    ...[...folders].sort().map((folder) => `files at ${word(folder)}`),
  ];
  return {
    name,
    version,
    place: "",
    source: origins.join(", "),
    checksums: checksumsByName(published),
    fileDetails: JSON.stringify(published),
    facts: [
      ...factsOf(fields),
      ...published.flatMap((file) => unusualFacts(file, `${name}-${version}`)),
    ],
  };
}

export function readLock(text: string): Package[] {
  const { package: entries, metadata, ...settings } = lockSchema.parse(parse(text));
  // Before version 1.3, Poetry kept the files of all packages in one table at the end.
  const { files = {}, ...otherMetadata } = metadata ?? {};
  const filesByName = new Map(Object.entries(files));
  const names = new Set(entries.map(({ name }) => name));
  const unclaimed = Object.fromEntries([...filesByName].filter(([name]) => !names.has(name)));
  const own = fileSettings(settings);
  own.facts.push(...factsOf(otherMetadata, "metadata."), ...factsOf(unclaimed, "metadata.files."));
  return [own, ...entries.map((entry) => packageOf(entry, filesByName.get(entry.name) ?? []))];
}
