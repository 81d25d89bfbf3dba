// Results go to stdout. Progress, notices and errors go to stderr.
import { styleText } from "node:util";
import { codeOf, messageOf } from "../api/error.ts";
import { printable } from "../text/printable.ts";
import { EXIT } from "./exit.ts";

const STYLES = ["bold", "dim", "red", "green", "yellow", "cyan"] as const;
export type Paint = Record<(typeof STYLES)[number], (text: string) => string>;

export function hasColor(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== "0" && FORCE_COLOR !== "false";
  return stream.isTTY === true && TERM !== "dumb";
}

export function paint(stream: NodeJS.WriteStream): Paint {
  const painters = STYLES.map((style) => [
    style,
    (text: string): string =>
      text && hasColor(stream) ? styleText(style, text, { validateStream: false }) : text,
  ]);
  return Object.fromEntries(painters) as Paint;
}

/** Nothing is wrapped or cut in a pipe. */
export const widthOf = (stream: NodeJS.WriteStream): number =>
  stream.isTTY ? stream.columns || 80 : Infinity;

const ended = (text: string): string => (text.endsWith("\n") ? text : `${text}\n`);

export const print = (text: string): void => void process.stdout.write(ended(text));

export const notify = (text: string): void => void process.stderr.write(ended(text));

export function warn(warnings: readonly string[]): void {
  for (const warning of warnings) {
    notify(`${paint(process.stderr).yellow("warning:")} ${printable(warning)}`);
  }
}

/** `JSON.stringify` leaves these control codes raw. Escaped, they are the same value and cannot steer a terminal. */
export const jsonText = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g,
    (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** A reader that leaves early, as `head` does, changes no exit code. Any other lost output is a failure. */
export function watchOutput(): void {
  process.stderr.on("error", () => {});
  process.stdout.on("error", (error) => {
    if (codeOf(error) === "EPIPE") return;
    notify(`error: The output could not be written: ${messageOf(error)}`);
    process.once("exit", () => (process.exitCode = EXIT.failed));
  });
}
