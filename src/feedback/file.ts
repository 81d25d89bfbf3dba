import * as fs from "node:fs";
import { ClonstError, codeOf } from "../api/error.ts";
import { advice, several, tryAgain } from "../api/hints.ts";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "../store/home.ts";
import { acquireLock } from "../store/lock.ts";
import { decodeText } from "../text/decode.ts";
import { type Entry, formatLine, type Line, parseLines, withoutLines } from "./lines.ts";

/** `feedback.jsonl` as one call found it. Nothing is cached, so deleting the file purges all. */
export interface RemarkFile {
  path: string;
  /** As on disk. */
  stored: Buffer;
  /** The same, unless an editor saved the file as UTF-16. */
  bytes: Buffer;
  lines: Line[];
}

const draftOf = (path: string): string => `${path}.tmp`;

export function readRemarkFile({ feedback: path }: Home): RemarkFile {
  const stored = readIfPresent(path);
  const isUtf16 = ["fffe", "feff"].includes(stored.toString("hex", 0, 2));
  const bytes = isUtf16 ? Buffer.from(decodeText(stored) ?? "") : stored;
  return { path, stored, bytes, lines: parseLines(bytes) };
}

/** Every write happens in here, so that expiry cannot overwrite another process's remark. */
export async function underLock<T>(home: Home, waitMs: number, write: () => T): Promise<T> {
  const lock = await acquireLock(makePrivateFolder(home.root), "feedback", { waitMs });
  if (!lock) {
    throw new ClonstError(
      "busy",
      "Another Clonst process is writing remarks and has not finished.",
      {
        hint: several(advice("Nothing was stored."), tryAgain()),
      },
    );
  }
  try {
    // A process killed during expiry leaves its draft behind.
    fs.rmSync(draftOf(home.feedback), { force: true });
    return write();
  } finally {
    lock.release();
  }
}

export const editRemarkFile = <T>(home: Home, edit: (file: RemarkFile) => T): Promise<T> =>
  underLock(home, 30_000, () => edit(readRemarkFile(home)));

/** Takes out the expired lines, unless the file changed since it was read. Appends the entry. */
export function save(file: RemarkFile, expired: ReadonlySet<number>, entry?: Entry): void {
  const wasConverted = file.bytes !== file.stored;
  if (expired.size > 0 || wasConverted) replace(file, withoutLines(file.bytes, expired));
  if (entry) append(file, entry);
}

function replace({ path, stored }: RemarkFile, bytes: Buffer): void {
  const draft = draftOf(path);
  try {
    fs.writeFileSync(draft, bytes, { mode: PRIVATE_FILE, flush: true });
    // The user takes no lock to delete or edit the file, and what they did must stand.
    if (readIfPresent(path).equals(stored)) fs.renameSync(draft, path);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

function append({ path, lines }: RemarkFile, entry: Entry): void {
  const descriptor = fs.openSync(path, "a+", PRIVATE_FILE);
  try {
    // An editor may have saved it for all to read.
    fs.fchmodSync(descriptor, PRIVATE_FILE);
    let text = formatLine(entry);
    if (endsInMidLine(descriptor)) {
      const isLastLineTorn = lines.at(-1) === null;
      const tornMark = isLastLineTorn ? formatLine({ type: "torn" }) : "";
      text = `\n${tornMark}${text}`;
    }
    fs.appendFileSync(descriptor, text);
  } finally {
    fs.closeSync(descriptor);
  }
}

function endsInMidLine(descriptor: number): boolean {
  const { size } = fs.fstatSync(descriptor);
  if (size === 0) return false;
  const last = Buffer.alloc(1);
  const bytesRead = fs.readSync(descriptor, last, 0, 1, size - 1);
  return bytesRead === 1 && last.toString() !== "\n";
}

function readIfPresent(path: string): Buffer {
  try {
    return fs.readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return Buffer.alloc(0);
    throw error;
  }
}
