// Gives a JSON text another value with the smallest edits, so that the user's layout stays.
// jsonc-parser finds the places, but its `modify` cannot make the edits. It lays out the lines
// around an edit anew, drops the comments beside a removed entry, and in 3.3 leaves a stray
// character where it removes the last item of a one-line list.

import { isDeepStrictEqual } from "node:util";
import { type Node, parse, parseTree } from "jsonc-parser";
import { isRecord } from "../../text/json.ts";

/** The comma between two entries, after any white space and comments. */
const SEPARATING_COMMA = /^((?:\s|\/\/.*|\/\*[^]*?\*\/)*),/;

const endOf = (node: Node): number => node.offset + node.length;
const keyOf = (property: Node): string => String(property.children?.[0]?.value);
const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";

const splice = (text: string, from: number, to: number, added: string): string =>
  text.slice(0, from) + added + text.slice(to);

function indentOfLine(text: string, offset: number): string {
  const lineStart = text.lastIndexOf("\n", offset) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart))?.[0] ?? "";
}

export function valueOf(text: string): unknown {
  // The parser's objects have no prototype, and would compare as unequal to ordinary ones.
  return structuredClone(parse(text, [], { allowTrailingComma: true }));
}

/** Over several lines, with the indent step and the line ends that `text` uses. */
function layOut(text: string, value: unknown, indent: string): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return JSON.stringify(value, null, step).replaceAll("\n", lineEndOf(text) + indent);
}

/** The new entry gets a line of its own where the last one has. `key` is null in a list. */
function appendEntry(text: string, last: Node, key: string | null, value: unknown): string {
  const label = key === null ? "" : `${JSON.stringify(key)}: `;
  const indent = /\n([ \t]*)$/.exec(text.slice(0, last.offset))?.[1];
  const added =
    indent === undefined
      ? `, ${label}${JSON.stringify(value)}`
      : `,${lineEndOf(text)}${indent}${label}${layOut(text, value, indent)}`;
  return splice(text, endOf(last), endOf(last), added);
}

function commentsBetween(text: string, from: number, to: number): string {
  const gap = text.slice(from, to).replace(SEPARATING_COMMA, "$1");
  return gap.trim() === "" ? "" : gap;
}

/** Takes the comma before the entry, or the first entry's own. Comments stay where they are. */
function removeEntry(text: string, entries: Node[], entry: Node): string {
  const previous = entries[entries.indexOf(entry) - 1];
  if (previous) {
    const comments = commentsBetween(text, endOf(previous), entry.offset);
    return splice(text, endOf(previous), endOf(entry), comments);
  }
  const nextStart = entries[1]?.offset ?? endOf(entry);
  return splice(text, entry.offset, nextStart, commentsBetween(text, endOf(entry), nextStart));
}

function replaceNode(text: string, node: Node, wanted: unknown): string {
  const isInOneLineFile = node.parent !== undefined && !text.trim().includes("\n");
  const replacement = isInOneLineFile
    ? JSON.stringify(wanted)
    : layOut(text, wanted, indentOfLine(text, node.offset));
  return splice(text, node.offset, endOf(node), replacement);
}

/** Null where the object must be replaced whole. */
function editObject(text: string, node: Node, wanted: Record<string, unknown>): string | null {
  const properties = node.children ?? [];
  const last = properties.at(-1);
  if (!last || Object.keys(wanted).length === 0) return null;
  // Of a repeated key, the last counts.
  const byKey = new Map(properties.map((property) => [keyOf(property), property]));

  const missing = Object.keys(wanted).find((key) => !byKey.has(key));
  if (missing !== undefined) return appendEntry(text, last, missing, wanted[missing]);
  const unwanted = properties.find((property) => !Object.hasOwn(wanted, keyOf(property)));
  if (unwanted) return removeEntry(text, properties, unwanted);
  for (const [key, property] of byKey) {
    const value = property.children?.[1];
    if (value && !holds(text, value, wanted[key])) return editNode(text, value, wanted[key]);
  }
  return null;
}

/** Null where the list must be replaced whole. */
function editList(text: string, node: Node, wanted: unknown[]): string | null {
  const items = node.children ?? [];
  const last = items.at(-1);
  if (!last || wanted.length === 0) return null;
  const differing = items.find((item, at) => !holds(text, item, wanted[at]));
  if (!differing) return appendEntry(text, last, null, wanted[items.length]);
  return items.length > 1 ? removeEntry(text, items, differing) : null;
}

function holds(text: string, node: Node, value: unknown): boolean {
  return isDeepStrictEqual(valueOf(text.slice(node.offset, endOf(node))), value);
}

/** One edit that brings `node` closer to `wanted`. */
function editNode(text: string, node: Node, wanted: unknown): string {
  let edited: string | null = null;
  if (node.type === "object" && isRecord(wanted)) edited = editObject(text, node, wanted);
  if (node.type === "array" && Array.isArray(wanted)) edited = editList(text, node, wanted);
  return edited ?? replaceNode(text, node, wanted);
}

export function withValue(text: string, wanted: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) {
    const comments = text.trim() === "" ? "" : text + lineEndOf(text);
    return comments + layOut(text, wanted, "") + lineEndOf(text);
  }
  // An edit moves every later offset, so the text is parsed again after each.
  return holds(text, root, wanted) ? text : withValue(editNode(text, root, wanted), wanted);
}
