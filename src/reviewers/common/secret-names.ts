/** History holds every secret that was ever committed. */
export const HISTORY_FOLDERS = [".git", ".hg", ".svn", ".jj"];

/**
 * An expression for at least the names that a pattern's last segment matches.
 * A pattern that is hard to translate matches all names.
 */
function roughName(pattern: string): string {
  if (/[[\\]/.test(pattern)) return ".*";
  const segment = pattern.trim().replace(/\/$/, "").split("/").at(-1) ?? "";
  return segment
    .split(/[*?\s]+/)
    .map((literal) => literal.replaceAll(/[^\w]/g, "\\$&"))
    .join(".*");
}

/** Full patterns are slow, and most names can match none, so one expression first rules those out. */
export function secretMatcher(
  patterns: readonly string[],
  isDenied: (path: string) => boolean,
): (name: string, path: string) => boolean {
  const names = patterns.filter((pattern) => !pattern.startsWith("!")).map(roughName);
  const mayMatch = new RegExp(`^\\s*(?:${names.join("|")})\\s*$`, "is");
  return (name, path) =>
    HISTORY_FOLDERS.includes(name.toLowerCase()) || (mayMatch.test(name) && isDenied(path));
}
