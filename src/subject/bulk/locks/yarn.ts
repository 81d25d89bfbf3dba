// yarn.lock: a format of its own in Yarn 1, and YAML from Yarn 2 on.

import * as z from "zod";
import {
  checksumsOf,
  type Fact,
  factsOf,
  fileSettings,
  type Package,
  registryOf,
  splitAtName,
  type Table,
  tableSchema,
  word,
} from "./package.ts";
import { yamlDocuments } from "./yaml.ts";

const classicSchema = z.looseObject({
  version: z.string(),
  resolved: z.string().optional(),
  integrity: z.string().optional(),
});
const berrySchema = z.looseObject({
  version: z.string(),
  resolution: z.string(),
  checksum: z.string().optional(),
});

const CLASSIC_LINE = /^((?: {2})*)(?:(\S.*):|("[^"]*"|[^\s"]+) (\S.*))$/;
const TARBALL_HASH = /(?<=\.tgz)#([\da-f]{40})$/;

const unquoted = (text: string): string => text.replace(/^"([^"]*)"$/, "$1");

function parseClassic(text: string): Table {
  const top: Table = {};
  const open = [top];
  for (const line of text.split("\n").map((each) => each.trimEnd())) {
    if (/^\s*(#|$)/.test(line)) continue;
    const [isKnown, indent = "", heading, field = "", value = ""] = CLASSIC_LINE.exec(line) ?? [];
    const depth = indent.length / 2;
    const table = open[depth];
    const key = unquoted(heading ?? field);
    if (!isKnown || !table || Object.hasOwn(table, key)) throw new Error("Not a yarn.lock");
    const inner: Table = {};
    table[key] = heading === undefined ? unquoted(value) : inner;
    open.length = depth + 1;
    if (heading !== undefined) open.push(inner);
  }
  return top;
}

/** A key lists the requests that one release meets, such as `ms@^2.1.1, ms@^2.1.3`. */
function requestsIn(key: string): { name: string; facts: Fact[] } {
  const requests = key.split(/, */).map(unquoted);
  const { name } = splitAtName(requests[0] ?? "");
  const ranges = requests.map((each) =>
    each.startsWith(`${name}@`) ? each.slice(name.length) : each,
  );
  return { name, facts: factsOf({ for: ranges }) };
}

function classicPackage([key, entry]: [string, unknown]): Package {
  const { version, resolved = "", integrity, ...fields } = classicSchema.parse(entry);
  const { name, facts } = requestsIn(key);
  const url = resolved.replace(TARBALL_HASH, "");
  return {
    name,
    version,
    place: "",
    source: url && registryOf(url, name, version),
    checksums: checksumsOf({ "": integrity, tarball: TARBALL_HASH.exec(resolved)?.[1] }),
    facts: [...facts, ...factsOf(fields)],
  };
}

function berryPackage([key, entry]: [string, unknown]): Package {
  const { version, resolution, checksum, ...fields } = berrySchema.parse(entry);
  const { name, facts } = requestsIn(key);
  return {
    name,
    version,
    place: "",
    source: resolution === `${name}@npm:${version}` ? "the configured registry" : word(resolution),
    checksums: checksumsOf({ "": checksum }),
    facts: [...facts, ...factsOf(fields)],
  };
}

export function readLock(text: string): Package[] {
  if (!/^__metadata:/m.test(text)) return Object.entries(parseClassic(text)).map(classicPackage);
  const [document] = z.tuple([tableSchema]).parse(yamlDocuments(text));
  const { __metadata: settings, ...entries } = document;
  return [fileSettings(tableSchema.parse(settings)), ...Object.entries(entries).map(berryPackage)];
}
