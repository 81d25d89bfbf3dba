// Minified code is told by its text.
// A long line of data, or a name such as `array-min.js`, is not enough.
const SCRIPT_OR_STYLE = /\.([cm]?js|css)$/i;
const STYLE = /\.css$/i;
const NAMED_MINIFIED = /\.min\.([cm]?js|css)$/i;

const SMALLEST_UNNAMED = 2000;
const LONG_LINE = 200;
const SAMPLE = 200_000;
const CHARACTERS_PER_STATEMENT = 200;

const BANNER = /^\s*(\/\*[^]*?\*\/|\/\/.*)/;
const SOURCE_MAP_LINK = /^\/[/*]# (sourceMappingURL|debugId)=/;
const STRING = /"[^"\n]*"|'[^'\n]*'|`[^`]*`/g;
const STATEMENT = /;|=>|\b(function|return)\b/g;

const totalLength = (lines: readonly string[]): number =>
  lines.reduce((sum, line) => sum + line.length, 0);

export function looksMinified(path: string, text: string): boolean {
  if (!SCRIPT_OR_STYLE.test(path)) return false;
  const isNamedSo = NAMED_MINIFIED.test(path);
  if (!isNamedSo && text.length < SMALLEST_UNNAMED) return false;

  const lines = codeLines(text);
  if (isNamedSo && lines.length === 1) return true;
  const long = lines.filter((line) => line.length > LONG_LINE);
  if (long.length === 0 || !isDenseCode(long.join("\n"))) return false;
  if (isNamedSo || STYLE.test(path)) return totalLength(long) > 0.9 * totalLength(lines);
  // One short line may have been written by hand, and then the file must be read.
  return long.length === lines.length;
}

/** Without the licence at the top and the link to a source map, which minifiers leave. */
function codeLines(text: string): string[] {
  let code = text;
  while (BANNER.test(code)) code = code.replace(BANNER, "");
  return code.split("\n").filter((line) => line.trim() !== "" && !SOURCE_MAP_LINK.test(line));
}

function isDenseCode(text: string): boolean {
  const code = text.slice(0, SAMPLE).replace(STRING, "");
  const statements = code.match(STATEMENT)?.length ?? 0;
  return statements >= 10 && statements > code.length / CHARACTERS_PER_STATEMENT;
}
