// go.sum: a line for the checksum of a module's code, and one for that of its go.mod.

import { otherEntry, type Package } from "./package.ts";

const LINE = /^(\S+)\s+(v[^\s/]+)(?:\/(go\.mod))?\s+(\w+:\S+)$/;

export function readLock(text: string): Package[] {
  const modules = new Map<string, Package>();
  for (const line of text.split("\n").map((each) => each.trim())) {
    if (line === "") continue;
    const [isKnown, name = "", version = "", file = "", checksum = ""] = LINE.exec(line) ?? [];
    if (!isKnown) throw new Error("Not a go.sum");
    const key = `${name} ${version}`;
    const entry = modules.get(key) ?? { ...otherEntry(name, {}), version };
    entry.checksums.set(file, `${entry.checksums.get(file) ?? ""} ${checksum}`.trim());
    modules.set(key, entry);
  }
  for (const { checksums, facts } of modules.values()) {
    if (!checksums.has("")) facts.push({ field: "only", value: "go.mod" });
  }
  return [...modules.values()];
}
