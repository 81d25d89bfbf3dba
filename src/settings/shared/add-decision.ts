// Adds a decision to the text of `.clonst.json`. Every comment stays beside what it is about.
// The `modify` of jsonc-parser would move a comment at the end of the last line to the new entry.

import { type Node, parseTree, stripComments } from "jsonc-parser";
import type { StandingDecision } from "../../api/standing-decision.ts";
import { parseDocument } from "../document.ts";

const endOf = (node: Node): number => node.offset + node.length;
const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

function indentOfLine(text: string, offset: number): string {
  const line =
    text
      .slice(0, offset)
      .split(/[\r\n]/)
      .at(-1) ?? "";
  return /^[ \t]*/.exec(line)?.[0] ?? "";
}

/** `label` is what stands before the value: its name in an object, and nothing in a list. */
function append(text: string, container: Node, label: string, value: unknown): string {
  const step = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const outer = lineEndOf(text) + indentOfLine(text, container.offset);
  const inner = outer + step;
  const entry = inner + label + JSON.stringify(value, null, step).replaceAll("\n", inner);

  const last = container.children?.at(-1);
  const start = last ? endOf(last) : container.offset + 1;
  const end = endOf(container) - 1;
  const comments = text.slice(start, end).trimEnd();
  const hasTrailingComma = stripComments(comments).includes(",");
  const commaBefore = last && !hasTrailingComma ? "," : "";
  const commaAfter = hasTrailingComma ? "," : "";
  return (
    text.slice(0, start) + commaBefore + comments + entry + commaAfter + outer + text.slice(end)
  );
}

/** `saved` must be free of faults. Null where its `decisions` is no list. */
export function withDecision(saved: string, decision: StandingDecision): string | null {
  const { text, entries } = parseDocument(saved);
  const stated = Object.entries(decision).filter(([, value]) => value !== null);
  const value = Object.fromEntries(stated);
  const list = entries.findLast(({ name }) => name === "decisions")?.node;
  if (list) return list.type === "array" ? append(text, list, "", value) : null;

  const root = parseTree(text, [], { allowTrailingComma: true });
  if (root) return append(text, root, '"decisions": ', [value]);
  const comments = text.trim() === "" ? "" : text.trimEnd() + lineEndOf(text);
  return withDecision(`${comments}{}${lineEndOf(text)}`, decision);
}
