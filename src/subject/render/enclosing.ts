// Names the function around a line. It goes by indentation, which needs no parser and holds for
// most languages.

export const FURTHEST_LINES = 3000;
const LONGEST_NAME = 80;
const TAB_WIDTH = 8;

/**
 * Comments, labels, decorators and the tail of a long signature may stand at any depth, so they
 * open no block.
 */
const OPENS_NO_BLOCK = /^(?:$|[{}()[\]>#*@]|\/[/*]|--|where\b|\w+:$(?<!^(?:else|try|finally):))/;
const OPENS_BLOCK = /(?:[{([<:=]|\bdo)$/;
const CONTROL =
  /^(?:if|else|elif|elsif|unless|for|foreach|while|until|do|loop|switch|match|case|when|default|try|catch|except|finally|with|using|return|throw|raise|await|yield|new|defer|go|select|synchronized \(|async (?:for|with))(?!\w)/;
const DEFINITIONS = [
  // function pay(, def pay, pub fn pay, class Cart, impl Cart
  /^(?:[\w()]+ ){0,5}(?:function\*?|defp?|fn|func|fun|sub|proc|class|struct|impl|trait|interface|enum|module|object|type)[ <]+[\w$(]/,
  // static int pay(, public List<Item> pay(, Cart::pay(
  /^[\w<>[\],.*&:?@ ]*(?:[\w>\]*&?] [*&]*|::)[\w$~]+(?:<[^(]*>)? ?\(/,
  // pay(order) {
  /^[\w$]+ ?\([^"'`]*\)(?:: [^=]+)? ?\{$/,
  // const pay = async (order) => {, pay: function (
  /^[\w$. ]+(?::[^=]+)?[=:] ?(?:async )?(?:function\b|\([^()]*\)(?::[^=]+)? =>|[\w$]+ =>)/,
  // test("pays", () => {, it "pays" do
  /^(?:test|it|describe)[ (]["'`]/,
];

function depthOf(line: string): number {
  const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
  return indent.replaceAll("\t", " ".repeat(TAB_WIDTH)).length;
}

const isDefinition = (code: string): boolean =>
  !CONTROL.test(code) && DEFINITIONS.some((pattern) => pattern.test(code));

/** Much C has a function's return type on a line of its own, above the name. */
const isNameUnderItsType = (line: string, lineAbove = ""): boolean =>
  /^\w+ ?\(/.test(line) && !CONTROL.test(line) && /^\w[\w *]*$/.test(lineAbove);

function asName(code: string): string {
  const name = code.replace(/\s*[{:]$/, "").slice(0, LONGEST_NAME);
  // The cut may leave half a character.
  return name.replace(/[\p{Cc}\p{Cs}]/gu, " ");
}

/**
 * The line that defines the function or class around `lines[at]`, else the outermost block's first
 * line, else "".
 */
export function enclosingDefinition(lines: readonly string[], at: number): string {
  const firstCode = lines.slice(at, at + 20).find((line) => /^\s*[^\s#]/.test(line)) ?? "";
  const closesBlock = /^\s*(?:[})\]]|end\b)/.test(firstCode);
  let depth = depthOf(firstCode) + (closesBlock ? 1 : 0);
  let outermost = "";
  for (let above = at - 1; above >= Math.max(0, at - FURTHEST_LINES) && depth > 0; above--) {
    const line = (lines[above] ?? "").slice(0, 200);
    const code = line.trim();
    if (OPENS_NO_BLOCK.test(code) || depthOf(line) >= depth) continue;
    if (isDefinition(code) || isNameUnderItsType(line, lines[above - 1])) return asName(code);
    depth = depthOf(line);
    outermost = code;
  }
  return OPENS_BLOCK.test(outermost) ? asName(outermost) : "";
}
