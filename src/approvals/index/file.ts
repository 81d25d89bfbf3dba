// The index on disk.

import { indexFileNamed } from "../../store/index-file.ts";
import type { IndexEntry } from "./entry.ts";

/** Raise this when an entry changes its shape or its meaning. */
const INDEX_FORMAT = 3;

const file = indexFileNamed<IndexEntry>("reviews", INDEX_FORMAT);

export const loadEntries = file.load;
export const saveEntries = file.save;
