// A prompt is a list of blocks. Each has our own words, and may introduce data that is fenced off.

import { sha256 } from "../text/hash.ts";
import sectionsFile from "./sections.md";

interface Data {
  label: string;
  text: string;
  /** Its credentials were replaced when it was stored. */
  redacted: boolean;
}

export interface Block {
  words: string;
  data?: Data;
}

const TAG_LENGTH = 16;

function readSections(markdown: string): Map<string, string> {
  const sections = new Map<string, string>();
  for (const text of markdown.split(/^## /m).slice(1)) {
    const endOfName = text.indexOf("\n");
    sections.set(text.slice(0, endOfName).trim(), text.slice(endOfName).trim());
  }
  return sections;
}

const SECTIONS = readSections(sectionsFile);

/** `values` must be our own words: numbers, ids and names from fixed lists. */
export function section(name: string, values: Record<string, string | number> = {}): Block {
  const template = SECTIONS.get(name);
  if (template === undefined) throw new Error(`sections.md has no section "${name}"`);
  return { words: template.replaceAll(/\{\{(\w+)\}\}/g, (_, key: string) => String(values[key])) };
}

/** Nothing where there is no text to introduce. The text is redacted before it is sent. */
export const withData = (intro: Block, label: string, text: string): Block[] =>
  text ? [{ ...intro, data: { label, text, redacted: false } }] : [];

/** Like `withData`, for a text that was redacted when it was stored. */
export const withStoredData = (intro: Block, label: string, text: string): Block[] =>
  text ? [{ ...intro, data: { label, text, redacted: true } }] : [];

/** A tag that none of the texts contains. It derives from them, so none can be written to match it. */
function tagFor(texts: readonly string[]): string {
  let hash = sha256(texts.join("\0"));
  while (texts.some((text) => text.includes(hash.slice(0, TAG_LENGTH)))) hash = sha256(hash);
  return hash.slice(0, TAG_LENGTH);
}

function fenced({ label, text }: Data, tag: string): string {
  const lines = text.endsWith("\n") ? text : `${text}\n`;
  return `BEGIN ${label} ${tag}\n${lines}END ${label} ${tag}`;
}

export function joinBlocks(blocks: readonly Block[]): string {
  const tag = tagFor(blocks.flatMap(({ data }) => data?.text ?? []));
  const texts = blocks.map(({ words, data }) => (data ? `${words}\n${fenced(data, tag)}` : words));
  return `${texts.join("\n\n")}\n`;
}
