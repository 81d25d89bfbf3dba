// Reads a program's own settings. What is missing or broken is that program's to report, so it reads as empty.
import { readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import { decodeText } from "../../text/decode.ts";
import { type Fields, fieldsOf } from "./events.ts";

export function readUserText(path: string): string | null {
  try {
    return decodeText(readFileSync(path));
  } catch {
    return null;
  }
}

export const readUserSettings = (path: string): Fields =>
  fieldsOf(parse(readUserText(path) ?? "", [], { allowTrailingComma: true }));
