import { sha256 } from "../text/hash.ts";
import partsFile from "./parts.md";

/** Our own words, and the data that they introduce. */
export interface Block {
  words: string;
  data?: {
    label: string;
    text: string;
    /** Its credentials were replaced when it was stored. */
    redacted?: boolean;
  };
}

const PARTS = new Map(
  partsFile
    .split(/^## /m)
    .slice(1)
    .map((section) => [
      section.slice(0, section.indexOf("\n")).trim(),
      section.slice(section.indexOf("\n")).trim(),
    ]),
);

/** `values` must be our own words: numbers, ids and names from fixed lists. */
export function part(name: string, values: Record<string, string | number> = {}): Block {
  const template = PARTS.get(name);
  if (template === undefined) throw new Error(`parts.md has no section "${name}"`);
  return { words: template.replaceAll(/\{\{(\w+)\}\}/g, (_, key: string) => String(values[key])) };
}

/** Nothing where there is no data to introduce. */
export const withData = (
  intro: Block,
  label: string,
  text: string | null,
  redacted = false,
): Block[] => (text ? [{ ...intro, data: { label, text, redacted } }] : []);

/** A tag that none of the texts contains. It derives from them, so none can be written to match it. */
function tagFor(texts: readonly string[]): string {
  let hash = sha256(texts.join("\0"));
  while (texts.some((text) => text.includes(hash.slice(0, 16)))) hash = sha256(hash);
  return hash.slice(0, 16);
}

export function joinBlocks(blocks: readonly Block[]): string {
  const tag = tagFor(blocks.flatMap(({ data }) => data?.text ?? []));
  const fenced = ({ label, text }: NonNullable<Block["data"]>): string =>
    `\nBEGIN ${label} ${tag}\n${text}${text.endsWith("\n") ? "" : "\n"}END ${label} ${tag}`;
  return `${blocks.map(({ words, data }) => words + (data ? fenced(data) : "")).join("\n\n")}\n`;
}
