// Replaces each long run of base64 or hex by its length and a short hash. Every line keeps its number.

import { sha256 } from "../../text/hash.ts";

const SHORTEST_RUN = 1000;
const HASH_LENGTH = 12;
const SAMPLE = 4000;

const RUN = /(?<![\w+/-])(?=[\w+/-]{1000})[\w+/-]+={0,2}/g;
/** In a string of JSON, base64 may have its slashes escaped, and its line breaks too. */
const ESCAPED_RUN = /(?<![\w+/\\-])(?=[\w+/\\-]{1000})[\w+/\\-]+={0,2}/g;
/** A line of wrapped base64: bare, or as a string in a list or a sum. */
const WRAPPED_LINE = /^([ \t]*["']?)([A-Za-z\d+/]{60,200})((?:\\n)?["']?[ ,+\\]{0,3})$/gm;
/** In an address, a run begins within the host's name: at `com/` in `https://example.com/…`. */
const END_OF_HOST = /^\/*[\w-]{1,63}\//;
const HEX = /^(?:0x)?([\da-f]+)=*$/i;
const WORDS = /[a-z/]{24}/;

const shareOf = (pattern: RegExp, text: string): number =>
  (text.match(pattern)?.length ?? 0) / text.length;

/** A script can be encoded too, and the reviewer must get the chance to read it. */
function isEncodedText(sample: string, encoding: "base64" | "hex"): boolean {
  return [0, 1, 2, 3].some((offset) => {
    const text = Buffer.from(sample.slice(offset), encoding)
      .toString("latin1")
      .replaceAll("\0", "");
    return (
      /[\s(;{$|]/.test(text) &&
      text.length > sample.length / 5 &&
      shareOf(/[\t\n\r -~]/g, text) > 0.9
    );
  });
}

/** A sum of names, such as `net+tax+fee`, has the letters of base64, but fewer capitals or more signs. */
const looksLikeBase64 = (sample: string): boolean =>
  shareOf(/[A-Z]/g, sample) > 0.25 && shareOf(/[+/_-]+/g, sample) < 0.08;

function kindOf(run: string): "base64" | "hex" | null {
  const digits = HEX.exec(run)?.[1];
  const kind = digits === undefined ? "base64" : "hex";
  const data = digits ?? run;
  const samples = [data.slice(0, SAMPLE), data.slice(-SAMPLE)];
  const isData =
    kind === "hex" ? /\d/.test(data) && /[a-f]/i.test(data) : samples.every(looksLikeBase64);
  return isData && !samples.some((sample) => isEncodedText(sample, kind)) ? kind : null;
}

function marker(kind: string, run: string, lines = 1): string {
  const extent = lines > 1 ? ` on ${lines} lines` : "";
  return `[${kind} data not shown: ${run.length} characters${extent}, hash ${sha256(run).slice(0, HASH_LENGTH)}]`;
}

/** Lines that follow each other and differ in nothing but their data. */
interface Block {
  start: number;
  end: number;
  prefix: string;
  suffix: string;
  rows: string[];
}

const continues = (block: Block, next: Block): boolean =>
  block.end + 1 === next.start &&
  block.prefix === next.prefix &&
  block.suffix === next.suffix &&
  block.rows[0]?.length === next.rows[0]?.length;

function* wrappedBlocks(text: string): Generator<Block> {
  let block: Block | null = null;
  for (const match of text.matchAll(WRAPPED_LINE)) {
    const [line, prefix = "", data = "", suffix = ""] = match;
    if (WORDS.test(data.replaceAll("//", " "))) continue;
    const end = match.index + line.length;
    const row = { start: match.index, end, prefix, suffix, rows: [data] };
    if (block && continues(block, row)) {
      block.rows.push(data);
      block.end = end;
      continue;
    }
    if (block) yield block;
    block = row;
  }
  if (block) yield block;
}

function foldWrapped(text: string): string {
  const pieces: string[] = [];
  let done = 0;
  for (const { start, end, prefix, suffix, rows } of wrappedBlocks(text)) {
    const run = rows.join("");
    // Lines of hex are mostly a list of hashes, in which each line matters.
    if (run.length < SHORTEST_RUN || kindOf(run) !== "base64") continue;
    const firstLine = prefix + marker("base64", run, rows.length) + suffix;
    pieces.push(text.slice(done, start), firstLine, "\n".repeat(rows.length - 1));
    done = end;
  }
  return pieces.join("") + text.slice(done);
}

const mayBeInAddress = (text: string, start: number): boolean =>
  /[.:@]/.test(text.charAt(start - 1));

function foldRun(run: string, start: number, text: string): string {
  const endOfHost = mayBeInAddress(text, start) ? (END_OF_HOST.exec(run)?.[0] ?? "") : "";
  const data = run.slice(endOfHost.length);
  const kind = kindOf(data);
  return kind === null ? run : endOfHost + marker(kind, data);
}

function foldEscaped(run: string, start: number, text: string): string {
  if (!run.includes("\\") || mayBeInAddress(text, start)) return run;
  const rows = run.replaceAll("\\/", "/").split(/(?:\\r)?\\n/);
  if (rows.at(-1) === "") rows.pop();
  const isWrappedEvenly = rows.slice(0, -1).every((row) => row.length === rows[0]?.length);
  const data = rows.join("");
  const isData = isWrappedEvenly && !data.includes("\\") && kindOf(data) === "base64";
  return isData ? marker("base64", run) : run;
}

export function foldDataRuns(text: string): string {
  if (text.length < SHORTEST_RUN) return text;
  return foldWrapped(text).replace(ESCAPED_RUN, foldEscaped).replace(RUN, foldRun);
}
