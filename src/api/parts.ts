/** Such as "codex", "codex (part 2)" or "codex (parts 2, 5)". */
export function inParts(reviewer: string, parts: readonly (number | null)[] = []): string {
  const numbers = parts.filter((part) => part !== null);
  if (numbers.length === 0) return reviewer;
  return `${reviewer} (${numbers.length === 1 ? "part" : "parts"} ${numbers.join(", ")})`;
}
