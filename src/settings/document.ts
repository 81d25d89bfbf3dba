// The syntax of a settings file: JSON as people write it, with the line of each entry.

import {
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import type { Fault } from "./fault.ts";

export interface Entry {
  name: string;
  value: unknown;
  line: number;
  /** Where its value stands in the text. */
  node: Node;
}

export interface Document {
  /** With double quotes around every name and string. Each line is where it was. */
  text: string;
  /** After a syntax error, those that could still be made out. */
  entries: Entry[];
  syntaxFault: Fault | null;
}

// JSON5 would read most of these too, but it drops the backslash in 'a\b' and reports no lines.
const LOOSE_TOKEN = new RegExp(
  [
    String.raw`//[^\r\n]*|/\*[^]*?\*/|"(?:[^"\\\r\n]|\\.)*"`,
    String.raw`'(?<single>(?:[^'"\\\r\n]|\\[\\/])*)'`,
    String.raw`[“‘](?<curly>[^“”‘’"\\\r\n]*)[”’]`,
    String.raw`(?<![\w$-])(?<bare>[A-Za-z_$][\w$-]*)(?=[ \t]*:)`,
    String.raw`(?<space>[^\S\r\n\t ])`,
  ].join("|"),
  "g",
);

/** Reads single quotes, a word processor's quotes and spaces, and names with no quotes. */
function withPlainQuotes(text: string): string {
  return text.replace(LOOSE_TOKEN, (token, single, curly, bare, space) => {
    const content: string | undefined = single ?? curly ?? bare;
    if (content !== undefined) return `"${content}"`;
    return space === undefined ? token : " ";
  });
}

type ErrorName = ReturnType<typeof printParseErrorCode>;

const SYNTAX_FIXES: Partial<Record<ErrorName, string>> = {
  CloseBraceExpected: "add the missing }",
  CloseBracketExpected: "add the missing ]",
  ColonExpected: "put a colon after the name",
  CommaExpected: "add the comma, or the closing bracket, that is missing just before it",
  EndOfFileExpected: "put all settings inside one pair of braces",
  InvalidCharacter: "remove the tab or control character from the text in quotes",
  InvalidEscapeCharacter: String.raw`write / or \\ for the backslash`,
  InvalidSymbol: "put names and text in double quotes, and start a comment with //",
  InvalidUnicode: String.raw`write / or \\ for the backslash`,
  PropertyNameExpected: "give a name in double quotes, or remove the extra comma",
  UnexpectedEndOfComment: "close the comment with */",
  UnexpectedEndOfString: "add the missing quote",
  ValueExpected: "give the missing value, or remove the extra comma or bracket",
};

export const lineAt = (text: string, offset: number): number =>
  text.slice(0, offset).split(/\r\n?|\n/).length;

/** The entries of an object, and none for any other value. */
export function entriesOf(object: Node | undefined, text: string): Entry[] {
  if (object?.type !== "object") return [];
  return (object.children ?? []).flatMap((property) => {
    const [name, node] = property.children ?? [];
    if (!name || !node) return [];
    const line = lineAt(text, property.offset);
    return { name: String(name.value), value: getNodeValue(node), line, node };
  });
}

function syntaxFaultOf(text: string, root: Node | undefined, error?: ParseError): Fault | null {
  if (error) {
    const fix = SYNTAX_FIXES[printParseErrorCode(error.error)] ?? "correct it";
    const line = lineAt(text, Math.min(error.offset, text.trimEnd().length));
    return { key: null, line, problem: "this is not valid JSON", fix };
  }
  if (root === undefined || root.type === "object") return null;
  return {
    key: null,
    line: lineAt(text, root.offset),
    problem: "the file holds no object",
    fix: "put all settings inside one pair of braces",
  };
}

export function parseDocument(saved: string): Document {
  const text = withPlainQuotes(saved);
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  return {
    text,
    entries: entriesOf(root, text),
    syntaxFault: syntaxFaultOf(text, root, errors[0]),
  };
}
