// Results go to stdout. Progress, notices and errors go to stderr.

import { styleText } from "node:util";
import { codeOf, messageOf } from "../api/error.ts";
import { printable } from "../text/printable.ts";
import { EXIT } from "./exit.ts";

type Style = "bold" | "dim" | "red" | "green" | "yellow" | "cyan";
export type Paint = Record<Style, (text: string) => string>;

export function hasColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return stream.isTTY === true && TERM !== "dumb";
}

export function paint(stream: NodeJS.WriteStream): Paint {
  const painter = (style: Style) => (text: string) =>
    text && hasColor(stream) ? styleText(style, text, { validateStream: false }) : text;
  return {
    bold: painter("bold"),
    dim: painter("dim"),
    red: painter("red"),
    green: painter("green"),
    yellow: painter("yellow"),
    cyan: painter("cyan"),
  };
}

/** Nothing is wrapped or cut in a pipe. */
export const widthOf = (stream: NodeJS.WriteStream): number =>
  stream.isTTY ? stream.columns || 80 : Infinity;

const withLineEnd = (text: string): string => (text.endsWith("\n") ? text : `${text}\n`);

export function print(text: string): void {
  process.stdout.write(withLineEnd(text));
}

export function notify(text: string): void {
  process.stderr.write(withLineEnd(text));
}

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) {
    notify(`${paint(process.stderr).yellow("warning:")} ${printable(warning)}`);
  }
}

/** `JSON.stringify` leaves these control codes raw, and a terminal would obey them. */
const RAW_CONTROL_CODES = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

const jsonEscape = (code: string): string =>
  `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`;

export const jsonText = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(RAW_CONTROL_CODES, jsonEscape);

/** Lost output is a failure, unless the reader only left early, as `head` does. */
export function watchOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (codeOf(error) === "EPIPE") return;
    notify(`error: The output could not be written: ${messageOf(error)}`);
    process.once("exit", () => {
      process.exitCode = EXIT.failed;
    });
  });
}
