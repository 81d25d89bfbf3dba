// A setting as people type it, in the form that its schema takes.
import { homedir } from "node:os";
import type { Config } from "./schema.ts";

type Warn = (text: string) => void;

const PATTERN_KEYS = new Set<keyof Config>(["exclude", "deny_read"]);

/** `"3"` for 3, `"false"` for false, and one name for a list of it. `fallback` shows which type the key takes. */
export function asMeant(key: keyof Config, value: unknown, fallback: unknown, warn: Warn): unknown {
  if (typeof value === "string") {
    const text = value.trim();
    if (Array.isArray(fallback)) return asMeant(key, [text], fallback, warn);
    if (typeof fallback === "number" && /^\d+$/.test(text)) return Number(text);
    if (typeof fallback === "boolean" && /^(true|false)$/i.test(text)) return /^t/i.test(text);
    return text;
  }
  if (!Array.isArray(value) || !PATTERN_KEYS.has(key)) return value;
  const patterns = value.map((each: unknown) =>
    typeof each === "string" ? asPattern(each) : each,
  );
  for (const pattern of patterns) {
    const flaw = typeof pattern === "string" && flawOf(pattern);
    if (flaw) {
      warn(`${JSON.stringify(pattern.slice(0, 80))} in "${key}" is unlikely to match: ${flaw}.`);
    }
  }
  return patterns.filter((pattern) => pattern !== "");
}

/** In `.gitignore`, `./a` and `a\b` match nothing, and a secret file would be sent without a word. */
const asPattern = (typed: string): string =>
  typed
    .trim()
    .replace(/\\(?![#! [\]])/g, "/")
    .replace(/^(!?)\.\//, "$1/");

function flawOf(pattern: string): string | null {
  if (/\p{Cc}/u.test(pattern)) return "JSON reads its backslash as an escape, so write / instead";
  const leavesProject = /^(~|[a-z]:|\.\.)\//i.test(pattern) || pattern.startsWith(`${homedir()}/`);
  if (leavesProject) return "a pattern starts at the project's folder";
  return /\{.*,.*\}|,\s/.test(pattern) ? "give each pattern an entry of its own" : null;
}
