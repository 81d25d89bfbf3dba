// A client that gave up on a call never saw its review's id, and can only repeat the call.
// These notes lead the repeated call back to the round that is paid for. They may be deleted.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { parseJson } from "../text/json.ts";
import { type Home, makePrivateFolder, PRIVATE_FILE } from "./home.ts";
import { entriesOf } from "./lock.ts";

const KEPT_MS = 7 * 86_400_000;

const noteSchema = z.object({
  /** A hash of the call's arguments and folder. */
  call: z.string(),
  /** Tells the call's own round from a later one of the same review. */
  round_started_at: z.string(),
});
type Note = z.infer<typeof noteSchema>;

const folderOf = (home: Home): string => join(home.logs, "timed-out");

export function noteTimedOutCall(home: Home, threadId: string, note: Note): void {
  const path = join(makePrivateFolder(folderOf(home)), threadId);
  writeFileSync(path, JSON.stringify(note), { mode: PRIVATE_FILE });
}

export function forgetTimedOutCall(home: Home, threadId: string): void {
  try {
    rmSync(join(folderOf(home), threadId), { force: true });
  } catch {
    // A note is checked against its review before use, so one that stays does no harm.
  }
}

function readNote(home: Home, threadId: string): Note | undefined {
  try {
    const text = readFileSync(join(folderOf(home), threadId), "utf8");
    return noteSchema.parse(parseJson(text));
  } catch {
    return undefined;
  }
}

/** Every review that this call has left running. Old notes are deleted on the way. */
export function findTimedOutCalls(home: Home, call: string): (Note & { threadId: string })[] {
  const found = [];
  for (const threadId of entriesOf(folderOf(home))) {
    const note = readNote(home, threadId);
    if (note === undefined) continue;
    const isOld = Date.now() - Date.parse(note.round_started_at) > KEPT_MS;
    if (isOld) forgetTimedOutCall(home, threadId);
    else if (note.call === call) found.push({ ...note, threadId });
  }
  return found;
}
