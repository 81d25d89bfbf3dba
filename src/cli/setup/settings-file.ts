// The user's settings.json keeps its layout, comments, encoding, mode and link.

import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { writeFileSync } from "atomically";
import { type ParseError, parse } from "jsonc-parser";
import { codeOf } from "../../api/error.ts";
import type { Fields } from "../../reviewers/common/events.ts";
import { PRIVATE_FILE } from "../../store/home.ts";
import { isRecord } from "../../text/json.ts";
import { valueOf, withValue } from "./json-edit.ts";

export interface SettingsFile {
  value: Fields;
  /** Whether it is free of comments and trailing commas, for which Claude Code refuses it. */
  isStrict: boolean;
  /** Writes `value` in the layout that the file had when it was read. */
  save(value: Fields): void;
}

function bytesOf(path: string): Buffer | null {
  try {
    return readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return null;
    throw error;
  }
}

function encodingOf(bytes: Buffer): "utf8" | "latin1" | "utf16le" | "utf16be" {
  const start = bytes.toString("hex", 0, 2);
  if (start === "fffe") return "utf16le";
  if (start === "feff") return "utf16be";
  // Latin-1 carries any other bytes through unchanged.
  return isUtf8(bytes) ? "utf8" : "latin1";
}

/** The file's text, and the way back to bytes in its own encoding, byte-order mark included. */
export function codecOf(bytes: Buffer): { text: string; encode(text: string): Buffer } {
  const encoding = encodingOf(bytes);
  // Node knows only the little-endian UTF-16.
  const isBigEndian = encoding === "utf16be";
  const nodeEncoding = isBigEndian ? "utf16le" : encoding;
  const reordered = (raw: Buffer): Buffer => (isBigEndian ? Buffer.from(raw).swap16() : raw);
  const whole = reordered(bytes).toString(nodeEncoding);
  const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
  return {
    text: whole.slice(mark.length),
    encode: (text) => reordered(Buffer.from(mark + text, nodeEncoding)),
  };
}

function isJson(text: string, { strict }: { strict: boolean }): boolean {
  const errors: ParseError[] = [];
  parse(text, errors, {
    allowEmptyContent: true,
    allowTrailingComma: !strict,
    disallowComments: strict,
  });
  return errors.length === 0;
}

/** Null for a file that holds no JSON object, which must be left alone. A missing one is empty. */
export function openSettings(path: string): SettingsFile | null {
  const codec = codecOf(bytesOf(path) ?? Buffer.alloc(0));
  const value = valueOf(codec.text) ?? {};
  if (!isJson(codec.text, { strict: false }) || !isRecord(value)) return null;
  return {
    value,
    isStrict: isJson(codec.text, { strict: true }),
    save(wanted) {
      const bytes = codec.encode(withValue(codec.text, wanted));
      const present = bytesOf(path);
      if (present === null) writeFileSync(path, bytes, { mode: PRIVATE_FILE });
      else if (!present.equals(bytes)) writeFileSync(path, bytes);
    },
  };
}

/** Sets `key`, or drops it where `value` has nothing in it. */
export function withEntry(fields: Fields, key: string, value: object): Fields {
  const { [key]: _earlier, ...rest } = fields;
  return Object.keys(value).length === 0 ? rest : { ...fields, [key]: value };
}
