// Models restate a point with small differences. These say when two statements are the same.

import type { Demand } from "./schema.ts";

type Stated = Pick<Demand, "file" | "quote" | "title">;

const singleSpaced = (text: string): string => text.replaceAll(/\s+/g, " ").trim();

/** Equal for texts that differ only in spacing, letter case or a closing mark. */
export function comparable(text: string | null): string {
  const lowered = (text ?? "").normalize("NFKC").toLowerCase();
  return singleSpaced(lowered).replace(/ ?[.?!。]$/, "");
}

export const quotesSameLine = (one: Stated, other: Stated): boolean =>
  one.file === other.file && singleSpaced(one.quote ?? "") === singleSpaced(other.quote ?? "");

export const isSameDemand = (one: Stated, other: Stated): boolean =>
  quotesSameLine(one, other) && comparable(one.title) === comparable(other.title);
