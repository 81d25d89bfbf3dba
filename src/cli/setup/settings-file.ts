// The user's settings.json keeps its layout, comments, encoding, mode and link.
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

function codecOf(bytes: Buffer): { text: string; encode(text: string): Buffer } {
  const isSwapped = bytes[0] === 0xfe && bytes[1] === 0xff;
  const isWide = isSwapped || (bytes[0] === 0xff && bytes[1] === 0xfe);
  // Latin-1 carries any other bytes through unchanged.
  const encoding = isWide
    ? "utf16le"
    : Buffer.from(bytes.toString()).equals(bytes)
      ? "utf8"
      : "latin1";
  const inOrder = (raw: Buffer): Buffer => (isSwapped ? Buffer.from(raw).swap16() : raw);
  const whole = inOrder(bytes).toString(encoding);
  const mark = whole.startsWith("\ufeff") ? "\ufeff" : "";
  return {
    text: whole.slice(mark.length),
    encode: (text) => inOrder(Buffer.from(mark + text, encoding)),
  };
}

/** Null for a file that holds no JSON object, which must be left alone. A missing one is empty. */
export function openSettings(path: string): SettingsFile | null {
  const original = bytesOf(path);
  const codec = codecOf(original ?? Buffer.alloc(0));
  const parsesWith = (lenient: boolean): boolean => {
    const errors: ParseError[] = [];
    parse(codec.text, errors, {
      allowEmptyContent: true,
      allowTrailingComma: lenient,
      disallowComments: !lenient,
    });
    return errors.length === 0;
  };
  const value = valueOf(codec.text) ?? {};
  if (!parsesWith(true) || !isRecord(value)) return null;
  return {
    value,
    isStrict: parsesWith(false),
    save(wanted) {
      const bytes = codec.encode(withValue(codec.text, wanted));
      const present = bytesOf(path);
      if (!present?.equals(bytes)) {
        writeFileSync(path, bytes, present ? {} : { mode: PRIVATE_FILE });
      }
    },
  };
}

/** Sets `key`, or drops it where `value` has nothing in it. */
export function withEntry(fields: Fields, key: string, value: object): Fields {
  const { [key]: _earlier, ...rest } = fields;
  return Object.keys(value).length === 0 ? rest : { ...fields, [key]: value };
}
