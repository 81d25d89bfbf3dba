import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  openSync,
  readSync,
  writeFileSync,
} from "node:fs";
import { type ClonstError, codeOf, invalidInput } from "../api/error.ts";
import { advice, type Hint, several, userCan, userMust } from "../api/hints.ts";
import { argumentTerm, phrase } from "../api/phrase.ts";
import { JOURNAL_FORMAT, type ReviewEvent, type StampedEvent } from "../ledger/events.ts";
import { applyEvent, openedReview } from "../ledger/fold.ts";
import { lineOf, looksTorn, readLine, TORN_MARK } from "../ledger/journal-lines.ts";
import type { Review } from "../ledger/state.ts";
import { type Home, journalPath, PRIVATE_FILE } from "./home.ts";
import { isThreadId } from "./thread-ids.ts";

const NEWLINE = 0x0a;

const purgedError = (): ClonstError =>
  invalidInput("This review was purged meanwhile: its journal is gone.", {
    kind: "start_new_review",
  });

/** One review's journal and its fold. Events reach the fold by being read back, so it never runs ahead of the disk. */
export class Journal {
  readonly path: string;
  readonly threadId: string;
  #review: Review | null = null;
  #offset = 0;
  #lines = 0;
  /** What must be written before the next line can start. */
  #lineEnd = "";

  /** Throws for a journal that must be left alone. A missing one is merely empty. */
  constructor(home: Home, threadId: string) {
    this.threadId = threadId;
    this.path = journalPath(home, threadId);
    this.#withFile(constants.O_RDONLY, (fd) => this.#catchUp(fd));
  }

  /** Null until the review is opened. */
  get found(): Review | null {
    return this.#review;
  }

  /** False again after a purge. */
  get isOnDisk(): boolean {
    return this.#review !== null && existsSync(this.path);
  }

  get review(): Review {
    if (!this.#review) throw purgedError();
    return this.#review;
  }

  append(...events: ReviewEvent[]): void {
    // Only the first event may create the file, or a purge would leave half a journal behind.
    const creates = events[0]?.type === "opened";
    const flags = constants.O_RDWR | constants.O_APPEND | (creates ? constants.O_CREAT : 0);
    const existed = this.#withFile(flags, (fd) => {
      this.#catchUp(fd);
      const at = new Date().toISOString();
      writeFileSync(fd, this.#lineEnd + events.map((event) => lineOf(event, at)).join(""));
      this.#catchUp(fd);
    });
    if (!existed) throw purgedError();
  }

  #withFile(flags: number, use: (fd: number) => void): boolean {
    let fd: number;
    try {
      fd = openSync(this.path, flags, PRIVATE_FILE);
    } catch (error) {
      if (codeOf(error) === "ENOENT") return false;
      throw error;
    }
    try {
      use(fd);
      return true;
    } finally {
      closeSync(fd);
    }
  }

  #catchUp(fd: number): void {
    const buffer = Buffer.allocUnsafe(Math.max(0, fstatSync(fd).size - this.#offset));
    let rest = buffer.subarray(0, readSync(fd, buffer, 0, buffer.length, this.#offset));
    while (rest.length > 0) {
      const length = rest.indexOf(NEWLINE) + 1 || rest.length;
      const ended = rest[length - 1] === NEWLINE;
      const text = rest.toString("utf8", 0, length);
      const line = readLine(text);
      if (line.kind === "newer") {
        throw this.#refusal(
          `has format ${line.format}, and this Clonst reads up to ${JOURNAL_FORMAT}`,
          userMust("update Clonst to continue it"),
        );
      }
      if (line.kind === "unreadable") {
        if (ended || !(this.#review || looksTorn(text))) throw this.#damage();
        this.#lineEnd = `${TORN_MARK}\n`;
        return;
      }
      if (line.kind === "event") this.#apply(line.event);
      this.#lineEnd = ended ? "" : "\n";
      this.#lines += Number(ended);
      this.#offset += length;
      rest = rest.subarray(length);
    }
  }

  #apply(event: StampedEvent): void {
    if (this.#review) applyEvent(this.#review, event);
    else if (event.type === "opened" && event.thread_id === this.threadId) {
      this.#review = openedReview(event);
    } else throw this.#damage();
  }

  #damage(): ClonstError {
    return this.#review
      ? this.#refusal(
          `is damaged at line ${this.#lines + 1}`,
          userCan("restore that line to continue it"),
        )
      : this.#refusal(
          "does not begin like a journal of this program",
          advice("It cannot be continued."),
        );
  }

  #refusal(problem: string, remedy: Hint): ClonstError {
    return invalidInput(
      `${this.path} ${problem}. It was left as it is.`,
      several(remedy, { kind: "start_new_review", otherwise: true }),
    );
  }
}

/** The canonical form of an id as it was typed. It becomes a file name, so nothing else passes. */
export function threadIdOf(typed: string, argument = "thread_id"): string {
  const id = typed.trim().toLowerCase();
  if (isThreadId(id)) return id;
  throw invalidInput(
    phrase`${argumentTerm(argument)} is not the id of a review: "${typed.slice(0, 80)}" is no UUID.`,
    { kind: "check_review_id", argument },
  );
}

/** The journal of a review that must exist. */
export function openJournal(home: Home, typed: string, argument = "thread_id"): Journal {
  const journal = new Journal(home, threadIdOf(typed, argument));
  if (journal.found) return journal;
  throw invalidInput(
    `There is no review ${journal.threadId} in ${home.logs}. It may have been purged.`,
    { kind: "check_review_id", argument },
  );
}
