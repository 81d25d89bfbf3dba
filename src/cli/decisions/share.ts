import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFileSync } from "atomically";
import { invalidInput } from "../../api/error.ts";
import { userMust } from "../../api/hints.ts";
import { decisionKey, type StandingDecision } from "../../api/standing-decision.ts";
import { listDecisions, nextId, sharedIdsIn } from "../../decisions/list.ts";
import { repositoryIdOf } from "../../decisions/own.ts";
import { describeFault } from "../../settings/resolve.ts";
import { withDecision } from "../../settings/shared/add-decision.ts";
import { readSharedLayer } from "../../settings/shared/layer.ts";
import { SHARED_FILE } from "../../settings/shared/schema.ts";
import { type DecisionEditor, editOwnDecisions } from "../../store/decisions.ts";
import { findHome } from "../../store/home.ts";
import { workingCopyIn } from "../../subject/shared-settings/read.ts";
import { jsonText, print } from "../output.ts";
import { codecOf } from "../setup/settings-file.ts";
import { currentProject, findDecision } from "./find.ts";

interface Sharing {
  id: string;
  /** Differs from `id` where a colleague has taken that. */
  shared_as: string;
  /** False where the file held it already. */
  written: boolean;
}

function addToFile(root: string, decision: StandingDecision): void {
  const path = join(root, SHARED_FILE);
  const fault = workingCopyIn(root)?.faults[0];
  if (fault) {
    const message = `${describeFault({ ...fault, path })} It was left as it is.`;
    throw invalidInput(message, userMust(`edit ${path}: ${fault.fix}`, { retry: true }));
  }
  const codec = codecOf(existsSync(path) ? readFileSync(path) : Buffer.alloc(0));
  const bytes = codec.encode(withDecision(codec.text, decision) ?? "");
  // A legacy encoding may have no way to spell the decision's words.
  const readBack = readSharedLayer(bytes, path).decisions.map(decisionKey);
  if (!readBack.includes(decisionKey(decision))) {
    throw invalidInput(
      `The decision cannot be added to ${SHARED_FILE}. It was left as it is.`,
      userMust(`save ${path} as UTF-8, with a list under "decisions"`, { retry: true }),
    );
  }
  writeFileSync(path, bytes);
}

async function shareOne(editor: DecisionEditor, typed: string): Promise<Sharing> {
  // Read under the lock, since another command may just have added to the file.
  const project = await currentProject();
  const { id, own, inFile } = findDecision(await listDecisions(project, editor.decisions), typed);
  if (inFile || !own) return { id, shared_as: id, written: false };

  const taken = sharedIdsIn(project);
  const sharedId = taken.includes(own.id) ? nextId([...taken, ...editor.usedIds]) : own.id;
  const { shared_as: _earlierId, ...decision } = own;
  addToFile(project.root, { ...decision, id: sharedId });
  editor.save({ ...own, shared_as: sharedId });
  return { id, shared_as: sharedId, written: true };
}

function describeSharing({ id, shared_as, written }: Sharing): string {
  if (!written) return `${id} is shared already.`;
  const renamed = shared_as === id ? "" : ` as ${shared_as}`;
  return `${id} is now in ${SHARED_FILE}${renamed}. Review and commit that file.\nThe decision goes on applying for you, and applies for the team once it is merged.`;
}

export async function shareDecision(typed: string, format: string): Promise<void> {
  const home = findHome();
  const repositoryId = await repositoryIdOf(home, await currentProject());
  const sharing = await editOwnDecisions(home, repositoryId, (editor) => shareOne(editor, typed));
  print(format === "json" ? jsonText({ status: "ok", ...sharing }) : describeSharing(sharing));
}
