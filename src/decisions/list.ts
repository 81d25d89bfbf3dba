// One list of a repository's standing decisions, from the team's file and the user's own.

import {
  decisionKey,
  type RecordedDecision,
  type StandingDecision,
} from "../api/standing-decision.ts";
import type { OwnDecision } from "../store/decisions.ts";
import type { Project } from "../subject/shared-settings/read.ts";
import { sharedInHistory } from "./history.ts";

export interface ListedDecision extends RecordedDecision {
  /** False for one that only the working copy of `.clonst.json` holds. */
  applies: boolean;
  /** Whether the working copy of `.clonst.json` holds it. */
  inFile: boolean;
  /** The user's own copy. It applies until the shared one is in the base. */
  own: OwnDecision | null;
}

const hasSameKey = (one: StandingDecision, other: StandingDecision): boolean =>
  decisionKey(one) === decisionKey(other);

/** The team may have reworded the shared copy. */
function isCopyOf(own: OwnDecision, shared: StandingDecision): boolean {
  if (hasSameKey(own, shared)) return true;
  return own.shared_as === shared.id && own.date === shared.date && own.file === shared.file;
}

/** Two colleagues may both have chosen D1. The later one is then D1b, which is nobody's next id. */
function withUniqueIds(decisions: readonly ListedDecision[]): ListedDecision[] {
  const counts = new Map<string, number>();
  return decisions.map((decision) => {
    const earlier = counts.get(decision.id) ?? 0;
    counts.set(decision.id, earlier + 1);
    const letter = earlier === 0 ? "" : (earlier + 10).toString(36);
    return { ...decision, id: decision.id + letter };
  });
}

function listed(decision: StandingDecision, state: Partial<ListedDecision>): ListedDecision {
  const { id, point, ruling, answer, file, quote, date } = decision;
  const stated = { id, point, ruling, answer, file, quote, date, key: decisionKey(decision) };
  return { ...stated, shared: false, applies: true, inFile: false, own: null, ...state };
}

function teamDecisions({ shared }: Project): ListedDecision[] {
  const { agreed, listed: inFile } = shared.decisions;
  const list: ListedDecision[] = [];
  for (const decision of [...agreed, ...inFile]) {
    if (list.some((earlier) => hasSameKey(earlier, decision))) continue;
    const isAgreed = agreed.includes(decision);
    const isInFile = inFile.some((other) => hasSameKey(other, decision));
    list.push(listed(decision, { shared: isAgreed, applies: isAgreed, inFile: isInFile }));
  }
  return list;
}

/** Once the team has taken a decision out of the file, the sharer's own copy must not live on. */
async function wasTakenOut(project: Project, own: OwnDecision): Promise<boolean> {
  if (own.shared_as === null) return false;
  const earlier = await sharedInHistory(project, own.date);
  return earlier.some((shared) => isCopyOf(own, shared));
}

export async function listDecisions(
  project: Project,
  ownDecisions: readonly OwnDecision[],
): Promise<ListedDecision[]> {
  const list = teamDecisions(project);
  const team = [...list];
  for (const own of ownDecisions) {
    const copy = team.find((shared) => isCopyOf(own, shared));
    if (copy?.shared) {
      copy.own = own;
    } else if (await wasTakenOut(project, own)) {
      continue;
    } else if (copy) {
      // The user's own words apply, and not whatever the change has made of them.
      Object.assign(copy, listed(own, { id: copy.id, inFile: true, own }));
    } else {
      list.push(listed(own, { own }));
    }
  }
  return withUniqueIds(list);
}

/** The first id that is higher than all of these. */
export function nextId(used: readonly string[]): string {
  const numbers = used.map((id) => Number.parseInt(id.slice(1), 10));
  return `D${Math.max(0, ...numbers) + 1}`;
}

export function sharedIdsIn({ shared }: Project): string[] {
  return [...shared.decisions.agreed, ...shared.decisions.listed].map(({ id }) => id);
}
