import { counted } from "../../text/counted.ts";
import { listSome } from "../../text/list.ts";
import { paint } from "../output.ts";
import { oneLine } from "../text.ts";

export interface Saved {
  ref: string;
  /** The files of which the notes now hold an approved change. */
  files: string[];
  /** The files whose present change no review covers. */
  uncovered: string[];
  /** False where the notes held it all already. */
  written: boolean;
  push: string;
  /** The commands to run first, if git refuses the push. */
  merge: string[];
}

const namesOf = (files: readonly string[]): string => oneLine(listSome(files));

function outcomeOf({ ref, files, written }: Saved): string {
  if (files.length === 0) return "There is no approval to save.";
  const what = `the approvals of ${counted(files.length, "file")}`;
  const outcome = written ? `Saved ${what} in ${ref}` : `${ref} already holds ${what}`;
  return `${outcome}: ${namesOf(files)}.`;
}

export function describeSaved(saved: Saved): string {
  const { files, uncovered, push, merge } = saved;
  const style = paint(process.stdout);
  const command = (text: string): string => `  ${style.cyan(oneLine(text))}`;
  const lines = [outcomeOf(saved)];
  if (uncovered.length > 0) {
    lines.push(style.yellow(`Not covered, so a check will still fail: ${namesOf(uncovered)}.`));
  }
  if (files.length > 0) {
    lines.push(
      "",
      "To share them:",
      command(push),
      "If git refuses because others have pushed theirs, merge those and push again:",
      ...merge.map(command),
    );
  }
  return lines.join("\n");
}
