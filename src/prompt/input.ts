import type { Ask } from "../ledger/conversation/what-to-ask.ts";
import type { Access, TurnStart } from "../ledger/events.ts";
import type { Speaker } from "../ledger/rules/assign-findings.ts";
import type { Session } from "../ledger/state.ts";

/** All that one turn's prompt is made from. */
export interface PromptInput extends Speaker {
  ask: Ask;
  /** What the reviewer already knows. */
  session: Session;
  access: Access;
  subject: { sent: TurnStart["sent"]; text: string };
  /** For a reviewer that gets the whole subject, and cannot compare it with what it saw before. */
  changes: { since: number; text: string } | null;
  /** Null where the subject is reviewed whole. `changed` are their files, since the reviewer's last reply. */
  otherParts: { list: string; isListNew: boolean; changed: string[] } | null;
  rules: string;
  /** Gives a stored text, which is redacted already. */
  readBlob: (key: string) => string;
}
