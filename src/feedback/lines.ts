import { isUtf8 } from "node:buffer";
import { decodeText } from "../text/decode.ts";
import { parseJson } from "../text/json.ts";

export type Entry =
  | { type: "remark"; at: string; topic: string; remark: string; description?: string | undefined }
  | { type: "description"; at: string; topic: string; description: string }
  | { type: "torn" };

/** Null stands for a line that is torn, mistyped or of a newer format. */
export type Line = Entry | { type: "blank" } | null;

const FORMAT_VERSION = 1;
const LINE_END = /\r\n?|\n/;
const AFTER_LINE_END = /(?<=\n|\r(?!\n))/;
const FIELDS = new Set(["v", "type", "at", "topic", "remark", "description"]);

export const formatLine = (entry: Entry): string =>
  `${JSON.stringify({ v: FORMAT_VERSION, ...entry })}\n`;

export function parseLines(bytes: Buffer): Line[] {
  if (isUtf8(bytes)) return bytes.toString().split(LINE_END).map(parseLine);
  // Each line is decoded alone, so that one torn in mid-character does not garble the others.
  return bytes
    .toString("latin1")
    .split(LINE_END)
    .map((raw) => {
      const text = decodeText(Buffer.from(raw, "latin1"));
      return text === null ? null : parseLine(text);
    });
}

/** The other lines stay byte for byte, whether or not they can be read. */
export function withoutLines(bytes: Buffer, indexes: ReadonlySet<number>): Buffer {
  const lines = bytes.toString("latin1").split(AFTER_LINE_END);
  return Buffer.from(lines.filter((_, index) => !indexes.has(index)).join(""), "latin1");
}

/** A field that Clonst never writes is somebody's own note. */
export const isAnnotated = (entry: object): boolean =>
  Object.keys(entry).some((field) => !FIELDS.has(field));

function parseLine(line: string): Line {
  // This also takes off a byte-order mark.
  const text = line.trim();
  if (text === "") return { type: "blank" };
  const value = parseJson(text);
  return isEntry(value) ? value : null;
}

// Not a zod schema, since this runs on every line at every call.
function isEntry(value: unknown): value is Entry {
  if (typeof value !== "object" || value === null) return false;
  const { v, type, at, topic, remark, description } = value as Record<string, unknown>;
  if (v !== FORMAT_VERSION) return false;
  if (type === "torn") return true;
  if (typeof at !== "string" || typeof topic !== "string") return false;
  if (type === "description") return typeof description === "string";
  return type === "remark" && typeof remark === "string" && typeof (description ?? "") === "string";
}
