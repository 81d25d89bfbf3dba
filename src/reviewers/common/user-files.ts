// Reads a program's own settings. A broken file reads as empty: the program itself reports it.

import { readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import { decodeText } from "../../text/decode.ts";
import { type Fields, asFields } from "./events.ts";

export function readUserText(path: string): string | null {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return null;
  }
}

export const readUserSettings = (path: string): Fields =>
  asFields(parse(readUserText(path) ?? "", [], { allowTrailingComma: true }));
