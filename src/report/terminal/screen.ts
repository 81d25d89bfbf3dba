// Colour, wrapping and the bar that sets foreign text apart.

import { styleText } from "node:util";
import wrapAnsi from "wrap-ansi";
import { printable, printableLine } from "../../text/printable.ts";
import { type Passage } from "../passage.ts";

export interface Screen {
  color: boolean;
  /** Null for a pipe, where nothing is wrapped. */
  width: number | null;
}

export type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";

/** Longer lines of prose are hard to read, however wide the terminal is. */
const WIDEST = 100;
const NARROWEST = 20;

export function paint({ color }: Screen, text: string, ...styles: Style[]): string {
  if (!color || text === "" || styles.length === 0) return text;
  return styleText(styles, text, { validateStream: false });
}

export function wrapped({ width }: Screen, text: string, indent: number): string[] {
  const lines = printable(text).split("\n");
  if (width === null) return lines;
  const columns = Math.max(NARROWEST, Math.min(width, WIDEST)) - indent;
  return lines.flatMap((line) => {
    // A line's own indent is repeated on the lines into which it breaks.
    const lead = /^ {0,8}/.exec(line)?.[0] ?? "";
    const words = line.slice(lead.length).replaceAll("\t", "    ");
    const parts = wrapAnsi(words, columns - lead.length, { hard: true });
    return parts.split("\n").map((part) => lead + part);
  });
}

/** Behind a bar, no line of foreign text passes for ours, or for a command to a CI runner. */
export const barred = (screen: Screen, text: string, ...styles: Style[]): string[] =>
  wrapped(screen, text, 4).map((line) =>
    `  ${paint(screen, "│", "dim")} ${paint(screen, line, ...styles)}`.trimEnd(),
  );

export function passageLines(
  screen: Screen,
  { label, texts }: Passage,
  style: Style = "bold",
): string[] {
  const marked = texts.length > 1 ? texts.map((text) => `• ${text}`) : texts;
  return [
    paint(screen, printableLine(label), style),
    ...marked.flatMap((text) => barred(screen, text)),
  ];
}
