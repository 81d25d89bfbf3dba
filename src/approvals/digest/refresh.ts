import type { Review } from "../../ledger/state.ts";
import type { Home } from "../../store/home.ts";
import { hasNotes } from "../../store/notes.ts";
import { digestOf } from "./cache.ts";
import { projectAt } from "./project.ts";

async function refresh(home: Home, { lastAttempt, folder }: Review): Promise<void> {
  if (hasNotes(home)) {
    await digestOf(home, await projectAt(lastAttempt?.snapshot.origin?.root ?? folder));
  }
}

/** Spares the next hook the journals, once the caller has its result. Where this fails, that hook reads them itself. */
export function refreshDigestSoon(home: Home, review: Review): void {
  setImmediate(() => void refresh(home, review).catch(() => {}));
}
