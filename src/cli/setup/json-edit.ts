// Gives a JSON text another value with the smallest edits. jsonc-parser's `modify` lays out the lines around an edit anew.
import { isDeepStrictEqual } from "node:util";
import { type Node, parse, parseTree } from "jsonc-parser";
import { isRecord } from "../../text/json.ts";

const endOf = (node: Node): number => node.offset + node.length;
const splice = (text: string, from: number, to: number, added = ""): string =>
  text.slice(0, from) + added + text.slice(to);
const indentAt = (text: string, offset: number): string =>
  /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", offset) + 1))?.[0] ?? "";
const lineEndOf = (text: string): string => /\r?\n/.exec(text)?.[0] ?? "\n";

/** Lenient about comments and trailing commas. Objects get their usual prototype back, for comparing. */
export const valueOf = (text: string): unknown =>
  structuredClone(parse(text, [], { allowTrailingComma: true }));

/** `indent` is null for a value that must stay on its line. */
function print(text: string, value: unknown, indent: string | null): string {
  if (indent === null) return JSON.stringify(value);
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  return JSON.stringify(value, null, step).replaceAll("\n", lineEndOf(text) + indent);
}

function append(text: string, last: Node, key: string | null, value: unknown): string {
  const indent = /\n([ \t]*)$/.exec(text.slice(0, last.offset))?.[1] ?? null;
  const entry = (key === null ? "" : `${JSON.stringify(key)}: `) + print(text, value, indent);
  return splice(
    text,
    endOf(last),
    endOf(last),
    `,${indent === null ? " " : lineEndOf(text) + indent}${entry}`,
  );
}

/** Takes the comma before the entry, or the first entry's own, and leaves comments where they are. */
function remove(text: string, siblings: Node[], at: number): string {
  const [before, entry, after] = [siblings[at - 1], siblings[at], siblings[at + 1]];
  if (!entry) return text;
  const [from, to] = before
    ? [endOf(before), entry.offset]
    : [endOf(entry), after?.offset ?? endOf(entry)];
  const comments = text.slice(from, to).replace(/^((?:\s|\/\/.*|\/\*[^]*?\*\/)*),/, "$1");
  const kept = comments.trim() ? comments : "";
  return before ? splice(text, from, endOf(entry), kept) : splice(text, entry.offset, to, kept);
}

/** One edit that brings `node` closer to `wanted`, or null where it is equal. */
function nextEdit(text: string, node: Node, wanted: unknown): string | null {
  const held = valueOf(text.slice(node.offset, endOf(node)));
  if (isDeepStrictEqual(held, wanted)) return null;
  const children = node.children ?? [];
  const last = children.at(-1);
  if (last && isRecord(held) && isRecord(wanted) && Object.keys(wanted).length > 0) {
    const added = Object.keys(wanted).find((key) => !Object.hasOwn(held, key));
    if (added !== undefined) return append(text, last, added, wanted[added]);
    for (const [at, { children: [key, value] = [] }] of children.entries()) {
      if (!Object.hasOwn(wanted, key?.value)) return remove(text, children, at);
      // Of a repeated key, the last counts.
      const counts = !children
        .slice(at + 1)
        .some((later) => later.children?.[0]?.value === key?.value);
      const edited = counts && value && nextEdit(text, value, wanted[key?.value]);
      if (edited) return edited;
    }
  }
  if (last && Array.isArray(held) && Array.isArray(wanted) && wanted.length > 0) {
    const differing = held.findIndex((item, at) => !isDeepStrictEqual(item, wanted[at]));
    if (differing < 0) return append(text, last, null, wanted[held.length]);
    if (held.length > 1) return remove(text, children, differing);
  }
  const isOneLine = node.parent !== undefined && !text.trim().includes("\n");
  return splice(
    text,
    node.offset,
    endOf(node),
    print(text, wanted, isOneLine ? null : indentAt(text, node.offset)),
  );
}

export function withValue(text: string, wanted: unknown): string {
  const root = parseTree(text, [], { allowTrailingComma: true });
  if (!root) {
    return `${text.trim() ? text + lineEndOf(text) : ""}${print(text, wanted, "")}${lineEndOf(text)}`;
  }
  const edited = nextEdit(text, root, wanted);
  return edited === null ? text : withValue(edited, wanted);
}
