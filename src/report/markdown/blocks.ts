import { block, fenced, inline, quoted } from "../markdown-text.ts";
import type { Passage } from "../passage.ts";

export const section = (title: string, blocks: readonly string[]): string[] =>
  blocks.length > 0 ? [`## ${title}`, ...blocks] : [];

export const words = (text: string): string[] => (text.trim() ? [quoted(block(text))] : []);

export const labelBlock = (label: string): string => `**${inline(label)}**`;

export function passageBlocks({ label, texts, code }: Passage): string[] {
  return [labelBlock(label), ...(code ? [quoted(fenced(texts.join("\n")))] : texts.flatMap(words))];
}

/** A link to a heading, by the name that GitHub and most editors give it. */
export function linkTo(heading: string, text: string): string {
  const name = heading.toLowerCase().replaceAll(/[^\p{L}\p{M}\p{N} _-]/gu, "");
  return `[${text}](#${name.replaceAll(" ", "-")})`;
}
