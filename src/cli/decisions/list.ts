import { type ListedDecision, listDecisions } from "../../decisions/list.ts";
import { ownDecisionsIn } from "../../decisions/own.ts";
import { allWarningsOf } from "../../settings/shared/resolve.ts";
import { SHARED_FILE } from "../../settings/shared/schema.ts";
import { findHome } from "../../store/home.ts";
import { jsonText, paint, print, warn, widthOf } from "../output.ts";
import { oneLine, wrapped } from "../text.ts";
import { currentProject } from "./find.ts";

const STATES = {
  own: "yours alone",
  sharing: `yours, and the team's once ${SHARED_FILE} is merged`,
  proposed: `in ${SHARED_FILE}, and applies once that is committed`,
  shared: `shared in ${SHARED_FILE}`,
};
const RULINGS = { waive: "Waived", fix: "Must be fixed" };

function stateOf({ shared, applies, inFile }: ListedDecision): keyof typeof STATES {
  if (shared) return "shared";
  if (!applies) return "proposed";
  return inFile ? "sharing" : "own";
}

function decisionText(decision: ListedDecision): string {
  const { id, file, date, point, ruling, answer } = decision;
  const style = paint(process.stdout);
  const details = [date, STATES[stateOf(decision)]].filter(Boolean).join(" · ");
  const verb = ruling === null ? "Answer" : RULINGS[ruling];
  const paragraphs = [point, answer ? `${verb}: ${answer}` : `${verb}.`];
  return [
    `${style.bold(id)}  ${oneLine(file ?? "every review")}  ${style.dim(details)}`,
    ...paragraphs.map((text) => wrapped(oneLine(text), widthOf(process.stdout), 2)),
  ].join("\n");
}

function decisionFields(decision: ListedDecision): object {
  const { id, point, ruling, answer, file, quote, date } = decision;
  return { id, point, ruling, answer, file, quote, date, state: stateOf(decision) };
}

export async function showDecisions(format: string): Promise<void> {
  const project = await currentProject();
  const own = await ownDecisionsIn(findHome(), project);
  const listed = await listDecisions(project, own.decisions);
  const warnings = [...allWarningsOf(project.shared), ...own.warnings];
  if (format === "json") {
    return print(jsonText({ status: "ok", decisions: listed.map(decisionFields), warnings }));
  }
  warn(warnings);
  const none = "This repository has no standing decision. --remember beside --waive makes one.";
  print(listed.map(decisionText).join("\n\n") || none);
}
