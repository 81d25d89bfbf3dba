// What the project already says about the work, so that the author need not repeat it.

import type { Background } from "../ledger/events.ts";
import type { Snapshot } from "../subject/snapshot.ts";
import type { Workspace } from "./workspace.ts";

interface Work {
  snapshot: Snapshot;
  projectPath: string | null;
  hasContext: boolean;
}

/**
 * Neither text counts among a round's inputs. Committing approved work would otherwise change them,
 * and the user would pay for the same review again.
 */
export async function storeBackground(
  { blobs, config }: Workspace,
  { snapshot, projectPath, hasContext }: Work,
): Promise<Omit<Background, "plan_context">> {
  const scope = snapshot.source?.target.scope;
  const needsMessages = !hasContext && (scope === "branch" || scope === "commit");
  if (!needsMessages && projectPath === null) return { commit_messages: null, conventions: null };

  const knowledge = await import("../subject/look-ups/project-knowledge.ts");
  const messages = needsMessages ? await knowledge.commitMessagesFor(snapshot, config) : "";
  const conventions = await knowledge.conventionsFor({ snapshot, blobs, projectPath, config });
  return {
    commit_messages: messages ? blobs.put(messages) : null,
    conventions: conventions ? blobs.put(conventions) : null,
  };
}
