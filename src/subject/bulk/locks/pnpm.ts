// pnpm-lock.yaml, from version 5 on.

import * as z from "zod";
import {
  checksumsOf,
  factsOf,
  fileSettings,
  otherEntry,
  type Package,
  registryOf,
  splitAtName,
  tableSchema,
} from "./package.ts";
import { yamlDocuments } from "./yaml.ts";

const entrySchema = z.looseObject({
  resolution: z
    .looseObject({ integrity: z.string().optional(), tarball: z.string().optional() })
    .optional(),
});
const lockSchema = z.looseObject({
  lockfileVersion: z.string(),
  importers: z.record(z.string(), tableSchema).default({}),
  packages: z.record(z.string(), entrySchema).default({}),
  snapshots: z.record(z.string(), tableSchema).default({}),
});

const VERSION_5_KEY = /^\/((?:@[^/]+\/)?[^/@]+)\/(\d[^_]*)(.*)$/s;

/** A key is `/name/1.0.0_peers` in version 5, `/name@1.0.0(peers)` in 6 and `name@1.0.0(peers)` in 9. */
function splitKey(key: string): { name: string; version: string; peers: string } {
  const [isOld, oldName = "", oldVersion = "", oldPeers = ""] = VERSION_5_KEY.exec(key) ?? [];
  if (isOld) return { name: oldName, version: oldVersion, peers: oldPeers };
  const { name, rest } = splitAtName(key.replace(/^\//, ""));
  const version = rest.replace(/\(.*/s, "");
  return { name, version, peers: rest.slice(version.length) };
}

function packageOf(
  key: string,
  { resolution = {}, ...fields }: z.infer<typeof entrySchema>,
): Package {
  const { name, version, peers } = splitKey(key);
  const { integrity, tarball, ...otherResolution } = resolution;
  return {
    name,
    version,
    place: peers,
    source: tarball ? registryOf(tarball, name, version) : "",
    checksums: checksumsOf({ "": integrity }),
    facts: [...factsOf(otherResolution, "resolution."), ...factsOf(fields)],
  };
}

function readDocument(document: unknown): Package[] {
  const { importers, packages, snapshots, ...settings } = lockSchema.parse(document);
  const projects = Object.entries(importers).map(([path, fields]) =>
    otherEntry(`(project) ${path}`, fields),
  );
  const byKey = new Map(
    Object.entries(packages).map(([key, entry]) => [key, packageOf(key, entry)]),
  );
  // A snapshot holds the dependencies of a package, once for each set of peers that it is used with.
  const withPeers: Package[] = [];
  for (const [key, fields] of Object.entries(snapshots)) {
    const plain = byKey.get(key);
    if (plain) {
      plain.facts.push(...factsOf(fields));
      continue;
    }
    const { name, version, peers } = splitKey(key);
    withPeers.push({ ...otherEntry(`(with peers) ${name}`, fields), version, place: peers });
  }
  return [fileSettings(settings), ...projects, ...byKey.values(), ...withPeers];
}

export const readLock = (text: string): Package[] => yamlDocuments(text).flatMap(readDocument);
