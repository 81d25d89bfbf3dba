// Answers a reviewer's request to see code, and records what it will be shown.

import type { Reply } from "../ledger/conversation/turns.ts";
import type { Attempt } from "../ledger/state.ts";
import { loadSnapshot } from "../subject/snapshot.ts";
import { projectOf } from "./access.ts";
import { configIn, type Workspace } from "./workspace.ts";

export async function lookUp(space: Workspace, attempt: Attempt, request: Reply): Promise<void> {
  const { journal, blobs } = space;
  const { answerLookUps } = await import("../subject/look-ups/answer-look-ups.ts");
  const { text, ...facts } = await answerLookUps(request.reading.look_up, {
    snapshot: loadSnapshot(blobs, attempt.snapshot.key),
    blobs,
    projectPath: projectOf(attempt, space.config),
    config: configIn(space, attempt),
  });
  const blob = blobs.put(text);
  blobs.save();
  journal.append({ type: "looked_up", turn: request.turn.turn, blob, ...facts });
}
