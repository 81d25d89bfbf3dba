import { stripVTControlCharacters } from "node:util";
import { type Draft, EDITING_CODE, ReplayedScreen } from "./screen.ts";
import { unwrapWords } from "./word-wrap.ts";

export interface TerminalText {
  /** What a terminal would show in the end. */
  shown: string;
  /** Lines whose words were overwritten or erased, and which may have held an objection. */
  withdrawn: string[];
}

/** A line of progress: one of these verbs, at most one more word, and then only marks and figures. */
const STATUS_LINE =
  /^\P{L}*(?:(?:down)?loading|pulling|verifying|starting|connecting|waiting|working|thinking|processing|generating|reviewing)(?: [\w.:/-]+)?(?:\P{L}|[kmg]i?b|m?s)*$/iu;
/** Two letters, or one of a script in which that is a word. */
const WORD = /\p{L}\P{L}*\p{L}|\p{Lo}/u;

/** Colours, titles and the like change no text. */
function withEditingCodesAlone(output: string): string {
  const pieces = output.split(EDITING_CODE);
  return pieces
    .map((piece) => (EDITING_CODE.test(piece) ? piece : stripVTControlCharacters(piece)))
    .join("");
}

/** What stood in a draft from the first character on that the final line does not share. */
function lostPart({ row, text }: Draft, lines: readonly string[]): string {
  const line = lines[row] ?? "";
  let shared = 0;
  while (shared < text.length && text[shared] === line[shared]) shared++;
  return text.slice(shared);
}

function isStatusLine(text: string): boolean {
  return text.length < 200 && STATUS_LINE.test(text) && !/changes.needed/i.test(text);
}

/** Applies the codes that rewrite text. Only what is known to say nothing may vanish. */
export function terminalText(output: string): TerminalText {
  const text = unwrapWords(withEditingCodesAlone(output));
  const screen = new ReplayedScreen();
  if (!screen.play(text)) return { shown: stripVTControlCharacters(text), withdrawn: [] };
  const shown = screen.lines.join("\n");
  const worded = screen.drafts
    .filter((draft) => WORD.test(lostPart(draft, screen.lines)) && !isStatusLine(draft.text))
    .map((draft) => draft.text.trim());
  // A line that was drawn again in another place is not lost.
  const finalLines = new Set(screen.lines.map((line) => line.trim()));
  return { shown, withdrawn: [...new Set(worded)].filter((line) => !finalLines.has(line)) };
}
