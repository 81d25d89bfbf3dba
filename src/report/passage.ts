/** Somebody's words under a label. Neither is safe to print as it is: labels hold ids and names. */
export interface Passage {
  label: string;
  texts: string[];
  /** Commands and paths, to be set in a fixed width. */
  code?: boolean;
  /** The finding or question that it is about. */
  about?: string;
  /** It is news each time that it happens, even in the same words. */
  isEvent?: boolean;
}

export interface ReportPaths {
  journal: string;
  raw: string;
}

/** Empty where there is nothing to say. */
export function passage(
  label: string,
  words: string | null | undefined | readonly string[],
  more: Pick<Passage, "code" | "about" | "isEvent"> = {},
): Passage[] {
  const given = typeof words === "string" ? [words] : (words ?? []);
  const texts = given.filter((text) => text.trim() !== "");
  return texts.length > 0 ? [{ label, texts, ...more }] : [];
}

/** An act that counts even where it came without words. */
export const act = (label: string, words: string, about: string): Passage => ({
  label,
  texts: words.trim() ? [words] : [],
  about,
});
