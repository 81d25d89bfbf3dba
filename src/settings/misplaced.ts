// Guarded settings that are in the file, but where they have no effect: nested, or inside a comment.

import { type Node, visit } from "jsonc-parser";
import { type Document, type Entry, entriesOf, lineAt } from "./document.ts";
import { type Fault, quoted } from "./fault.ts";
import { guardedKeyMeantBy, guardedKeySpelledBy } from "./guarded.ts";

function entriesWithin(node: Node, text: string): Entry[] {
  const deeper = (node.children ?? []).flatMap((child) => entriesWithin(child, text));
  return [...entriesOf(node, text), ...deeper];
}

export function nestedFaults({ text, entries }: Document, reviewers: readonly string[]): Fault[] {
  return entries.flatMap((outer) => {
    // The names of commands are the user's to choose, and "reviewer2" is a fair one.
    const holdsCommands = guardedKeySpelledBy(outer.name) === "command_reviewers";
    return entriesWithin(outer.node, text).flatMap(({ name, value, line }) => {
      const key = holdsCommands
        ? guardedKeySpelledBy(name)
        : guardedKeyMeantBy(name, value, reviewers);
      if (!key) return [];
      const problem = `${quoted(name)} stands inside ${quoted(outer.name)}, where it has no effect`;
      return { key, line, problem, fix: `move it into the outermost braces, as "${key}"` };
    });
  });
}

interface Comment {
  offset: number;
  /** Without the signs that open and close it. */
  body: string;
}

function commentsIn(text: string): Comment[] {
  const comments: Comment[] = [];
  visit(text, {
    onComment(offset, length) {
      const body = text.slice(offset + 2, offset + length).replace(/\*\/$/, "");
      comments.push({ offset, body });
    },
  });
  return comments;
}

const NAME_AND_VALUE = /(?<name>[\w-]+)["']?\s*:\s*[[{"']/g;
/** What was a line of a list: an entry after its indentation, or an entry with its comma. */
const LIST_ENTRY = /\s\s["'][^"']+["']|\t["'][^"']+["']|["'][^"']+["'],\s*$/m;

/**
 * The part of a comment that may have been swallowed by a lost line break or a lost end of comment.
 * A comment that starts with a setting switches that setting off on purpose.
 */
function doubtfulPart({ body }: Comment): string {
  const runsIntoNextComment = body.includes("/* ");
  if (runsIntoNextComment) return body;
  const start = /^[\s*/{]*(?:["'][^"']*["']|[\w-]+(?=:\s*[[{"']))/.exec(body);
  if (!start) return body;
  return /[\r\n]/.test(body) ? "" : body.slice(start[0].length);
}

function swallowedKeys({ text, entries }: Document, comment: Comment): Fault[] {
  const keysInForce = entries.map(({ name }) => guardedKeySpelledBy(name));
  return [...doubtfulPart(comment).matchAll(NAME_AND_VALUE)].flatMap((match) => {
    const key = guardedKeySpelledBy(match.groups?.name ?? "");
    if (!key || keysInForce.includes(key)) return [];
    return {
      key,
      line: lineAt(text, comment.offset),
      problem: `a comment has swallowed "${key}"`,
      fix: "end the comment before that setting or, to switch it off, give it a comment of its own",
    };
  });
}

function swallowedEntries({ text, entries }: Document, comment: Comment): Fault[] {
  const around = entries.find(
    ({ node }) => comment.offset > node.offset && comment.offset < node.offset + node.length,
  );
  const key = around && guardedKeySpelledBy(around.name);
  if (!key || !LIST_ENTRY.test(doubtfulPart(comment))) return [];
  const problem = `a comment has swallowed an entry of "${key}"`;
  const fix =
    "end the comment before that entry or, to switch it off, give it a comment of its own";
  return [{ key, line: lineAt(text, comment.offset), problem, fix }];
}

export const swallowedFaults = (document: Document): Fault[] =>
  commentsIn(document.text).flatMap((comment) => [
    ...swallowedKeys(document, comment),
    ...swallowedEntries(document, comment),
  ]);
