// The lock files that Clonst can read. A reader and its parser are loaded only when one has changed.

import { posix } from "node:path";
import type { Package } from "./package.ts";

type LoadReader = () => Promise<{ readLock: (text: string) => Package[] }>;

const READERS = new Map<string, LoadReader>([
  ["package-lock.json", () => import("./npm.ts")],
  ["npm-shrinkwrap.json", () => import("./npm.ts")],
  ["pnpm-lock.yaml", () => import("./pnpm.ts")],
  ["yarn.lock", () => import("./yarn.ts")],
  ["cargo.lock", () => import("./cargo.ts")],
  ["poetry.lock", () => import("./python.ts")],
  ["uv.lock", () => import("./python.ts")],
  ["go.sum", () => import("./go.ts")],
  ["go.work.sum", () => import("./go.ts")],
]);

export const readerFor = (path: string): LoadReader | undefined =>
  READERS.get(posix.basename(path).toLowerCase());
