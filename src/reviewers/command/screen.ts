// Plays a program's output as a terminal would, and remembers each line that was then rewritten.
// A terminal library would do the first, but it cuts lines at its width and forgets what it erased.

/** A carriage return, a line feed, a backspace, or a code that moves the cursor or erases. */
// oxlint-disable-next-line no-control-regex
export const EDITING_CODE = /([\r\n\b]|\u001B\[\d{0,4}[A-GJK])/;

/** Bounds the time and memory that output full of rewrites can take. */
const MAX_REMEMBERED_CHARACTERS = 20_000_000;

export interface Draft {
  row: number;
  /** The whole line, as it stood before it was rewritten. */
  text: string;
}

export class ReplayedScreen {
  readonly lines = [""];
  readonly drafts: Draft[] = [];
  /** The rows that have gained text since their last draft. */
  readonly #freshRows = new Set<number>();
  #remembered = 0;
  #row = 0;
  #column = 0;

  /** False where the output was rewritten too often to be followed to its end. */
  play(output: string): boolean {
    for (const piece of output.split(EDITING_CODE)) {
      if (this.#remembered > MAX_REMEMBERED_CHARACTERS) return false;
      if (EDITING_CODE.test(piece)) this.#apply(piece);
      else if (piece !== "") this.#write(piece);
    }
    return true;
  }

  get #line(): string {
    return this.lines[this.#row] ?? "";
  }

  #rewrite(row: number, text: string): void {
    const old = this.lines[row] ?? "";
    this.#remembered += old.length + 1;
    if (this.#freshRows.has(row)) this.drafts.push({ row, text: old });
    this.#freshRows.delete(row);
    this.lines[row] = text;
  }

  #write(text: string): void {
    const line = this.#line;
    const end = this.#column + text.length;
    if (this.#column >= line.length) this.lines[this.#row] = line.padEnd(this.#column) + text;
    else this.#rewrite(this.#row, line.slice(0, this.#column) + text + line.slice(end));
    this.#freshRows.add(this.#row);
    this.#column = end;
  }

  #moveTo(row: number, column: number): void {
    this.#row = Math.max(0, Math.min(row, this.lines.length - 1));
    this.#column = Math.max(0, Math.min(column, this.#line.length + 1));
  }

  /** The modes: 0 from the cursor on, 1 up to the cursor, 2 the whole line. */
  #eraseLine(mode: number): void {
    if (mode === 0) this.#rewrite(this.#row, this.#line.slice(0, this.#column));
    if (mode === 1) {
      this.#rewrite(this.#row, this.#line.slice(this.#column + 1).padStart(this.#line.length));
    }
    if (mode === 2) this.#rewrite(this.#row, "");
  }

  /** The modes are those of a line. */
  #eraseScreen(mode: number): void {
    this.#eraseLine(mode);
    const first = mode === 0 ? this.#row + 1 : 0;
    const end = mode === 1 ? this.#row : this.lines.length;
    for (let row = first; row < end; row++) this.#rewrite(row, "");
  }

  #apply(code: string): void {
    const amount = Number(code.slice(2, -1));
    const steps = Math.max(1, amount);
    switch (code.at(-1)) {
      case "\n":
        if (this.#row === this.lines.length - 1) this.lines.push("");
        return this.#moveTo(this.#row + 1, 0);
      case "\r":
        return this.#moveTo(this.#row, 0);
      case "A":
        return this.#moveTo(this.#row - steps, this.#column);
      case "B":
        return this.#moveTo(this.#row + steps, this.#column);
      case "C":
        return this.#moveTo(this.#row, this.#column + steps);
      case "\b":
      case "D":
        return this.#moveTo(this.#row, this.#column - steps);
      case "E":
        return this.#moveTo(this.#row + steps, 0);
      case "F":
        return this.#moveTo(this.#row - steps, 0);
      case "G":
        return this.#moveTo(this.#row, steps - 1);
      case "J":
        return this.#eraseScreen(amount);
      default:
        return this.#eraseLine(amount);
    }
  }
}
