import { invalidInput } from "../../api/error.ts";
import { userMust } from "../../api/hints.ts";
import { listDecisions } from "../../decisions/list.ts";
import { repositoryIdOf } from "../../decisions/own.ts";
import { SHARED_FILE } from "../../settings/shared/schema.ts";
import { editOwnDecisions } from "../../store/decisions.ts";
import { findHome } from "../../store/home.ts";
import { jsonText, print } from "../output.ts";
import { currentProject, findDecision } from "./find.ts";

export async function forgetDecision(typed: string, format: string): Promise<void> {
  const home = findHome();
  const project = await currentProject();
  const repositoryId = await repositoryIdOf(home, project);
  const { id, inFile } = await editOwnDecisions(home, repositoryId, async (editor) => {
    const decision = findDecision(await listDecisions(project, editor.decisions), typed);
    if (decision.shared || !decision.own) {
      throw invalidInput(
        `${decision.id} belongs to the team, and this command does not write in a repository.`,
        userMust(`take it out of ${SHARED_FILE}, and commit that`),
      );
    }
    editor.forget(decision.own.id);
    return decision;
  });
  if (format === "json") return print(jsonText({ status: "ok", forgotten: id, in_file: inFile }));
  print(`${id} is forgotten. A review that rests on it needs a new round when you continue it.`);
  if (inFile) {
    print(`Take it out of ${SHARED_FILE} too, or it applies again once that is committed.`);
  }
}
