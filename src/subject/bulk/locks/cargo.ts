// Cargo.lock.

import { parse } from "smol-toml";
import * as z from "zod";
import { checksumsOf, factsOf, fileSettings, type Package, tableSchema, word } from "./package.ts";

const entrySchema = z.looseObject({
  name: z.string(),
  version: z.string(),
  source: z.string().optional(),
  checksum: z.string().optional(),
  dependencies: z.array(z.string()).default([]),
});
const lockSchema = z.looseObject({
  package: z.array(entrySchema),
  metadata: tableSchema.default({}),
});

/** The first format repeats this after every dependency. */
const ON_CRATES_IO = " (registry+https://github.com/rust-lang/crates.io-index)";

export function readLock(text: string): Package[] {
  const { package: entries, metadata, ...settings } = lockSchema.parse(parse(text));
  const unclaimed = new Map(Object.entries(metadata));
  const packages = entries.map(
    ({ name, version, source, checksum, dependencies, ...fields }): Package => {
      // The first format kept all checksums in one table at the end.
      const key = `checksum ${name} ${version} (${source})`;
      const listed =
        checksum === undefined ? z.string().optional().parse(unclaimed.get(key)) : undefined;
      if (listed !== undefined) unclaimed.delete(key);
      return {
        name,
        version,
        place: "",
        source: source ? word(source) : "",
        checksums: checksumsOf({ "": checksum ?? listed }),
        facts: factsOf({
          ...fields,
          dependencies: dependencies.map((each) => each.replace(ON_CRATES_IO, "")),
        }),
      };
    },
  );
  const rest = unclaimed.size > 0 ? { metadata: Object.fromEntries(unclaimed) } : {};
  return [fileSettings({ ...settings, ...rest }), ...packages];
}
