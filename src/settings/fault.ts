import type { Key } from "./schema.ts";

/** A slip that leaves open what may be sent, or to whom. */
export interface Fault {
  /** Null where the whole file is in doubt. */
  key: Key | null;
  /** Null where the file cannot be read at all. */
  line: number | null;
  /** What is wrong, as a sentence without its full stop. */
  problem: string;
  /** What the user must do: it starts with a verb in lower case, and has no full stop. */
  fix: string;
  /** The name that is no reviewer's, where that is the problem. */
  reviewer?: string;
}

/** A name or a value from the file, as a message shows it. */
export const quoted = (text: string): string => JSON.stringify(text.slice(0, 80));
