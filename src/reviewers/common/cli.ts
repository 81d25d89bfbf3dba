// What vendors' programs have in common, and how to read what they print.

import { stripVTControlCharacters } from "node:util";

export interface Cli {
  program: string;
  title: string;
  npmPackage: string;
  /** The release against which the guards are tested. */
  testedVersion: string;
  /** What the user does to log in: "run `codex login` in a terminal". */
  loginAction: string;
  /** The key of config.json that names its model. */
  modelKey: string;
}

const MAX_MESSAGE_CHARACTERS = 2000;

/** The end of what a program printed, where its reason usually stands, without stack frames. */
export function lastWords(output: string): string {
  const end = stripVTControlCharacters(output.slice(-50 * MAX_MESSAGE_CHARACTERS));
  const lines = end.split(/[\r\n]+/).filter((line) => !line.startsWith("    at "));
  const text = lines.join("\n").trim();
  return text.length > MAX_MESSAGE_CHARACTERS ? `…${text.slice(-MAX_MESSAGE_CHARACTERS)}` : text;
}

export function howItEnded(exitCode: number | null): string {
  if (exitCode === null || exitCode === 0) return "ended before it had finished";
  return `exited with status ${exitCode}`;
}

/** The last one printed, since a version manager may name its own first. */
export const versionIn = (output: string): string | null =>
  output.match(/\d+\.\d+\.\d+\S*/g)?.at(-1) ?? null;

/** Null for a time that no date can hold. */
export const isoTime = (milliseconds: number): string | null => new Date(milliseconds).toJSON();
