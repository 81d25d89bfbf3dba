// How findings come about and change status. Only a reviewer's ruling or the user's waiver closes one.
import type { Demand, Reading } from "./answer.ts";
import type { Decision, Notes } from "./events.ts";
import { concerns, restatedBy } from "./judge.ts";
import { recordQuestions } from "./questions.ts";
import { type Answer, type Finding, findingById, openFindings, type Review, type Round } from "./state.ts";
import { standingAnswers } from "./state.ts";

export const DEADLOCK_REJECTIONS = 2;

interface Speaker {
  seat: string;
  reviewer: string;
  round: number;
}

export const wordsOf = ({ title, detail }: Pick<Demand, "title" | "detail">): string =>
  detail ? `${title}${/[.!?:。]$/.test(title) ? "" : "."} ${detail}` : title;

function reopen(finding: Finding): void {
  if (finding.status !== "waived") finding.status = "open";
}

function recordDemand(review: Review, { seat, reviewer, round }: Speaker, demand: Demand): Finding {
  const { repeats: _repeats, ...stated } = demand;
  const entry = { round, by: reviewer, text: wordsOf(demand) };
  const earlier = restatedBy(review, seat, demand);
  if (!earlier) {
    const id = `F${review.findings.length + 1}`;
    const history = [{ ...entry, action: "raised" as const }];
    const finding: Finding = { ...stated, id, status: "open", reviewer, judges: [seat], failedRejections: 0, history };
    review.findings.push(finding);
    return finding;
  }
  earlier.history.push({ ...entry, action: "repeated" });
  if (demand.severity === "critical") earlier.severity = "critical";
  if (demand.anchored) {
    const { file, line, quote, anchored, excerpt } = demand;
    Object.assign(earlier, { file, line, quote, anchored, excerpt });
  }
  reopen(earlier);
  return earlier;
}

/** Returns the finding where the ruling objects to the subject. */
function recordRuling(review: Review, speaker: Speaker, { id, ruling, reason }: Reading["rulings"][number]): Finding[] {
  const finding = findingById(review, id);
  if (!finding || !concerns(finding, speaker.seat)) return [];
  if (ruling !== "upheld" && finding.status !== "open") return [];
  finding.history.push({ round: speaker.round, by: speaker.reviewer, action: ruling, text: reason });
  if (ruling !== "upheld") return [];
  reopen(finding);
  return [finding];
}

/** An upheld point that the ledger does not know, as in an adopted session, must not vanish. */
function unknownObjections(review: Review, reading: Reading): Demand[] {
  const unplaced = { file: null, line: null, quote: null, repeats: null, anchored: null, excerpt: null };
  return reading.rulings
    .filter(({ id, ruling }) => ruling === "upheld" && !findingById(review, id))
    .map(({ id, reason }) => ({ title: reason || `${id} is upheld`, detail: "", severity: "major", ...unplaced }));
}

export function recordAnswer(
  review: Review,
  speaker: Speaker,
  reading: Reading,
): Pick<Answer, "objections" | "demandIds" | "risks"> {
  // Where the answer makes demands too, such an id is most likely the reviewer's own name for one of them.
  const unknown = reading.required_changes.length === 0 ? unknownObjections(review, reading) : [];
  const upheld = reading.rulings.flatMap((ruling) => recordRuling(review, speaker, ruling));
  const demanded = [...reading.required_changes, ...unknown].map((demand) => recordDemand(review, speaker, demand));
  const objections = [...new Set([...upheld, ...demanded])];
  const waived = objections
    .filter(({ status }) => status === "waived")
    .map(({ id, history }) => `${id} stays waived by the user, and was raised again: ${history.at(-1)?.text}`);
  return {
    objections: objections.map(({ id }) => id),
    demandIds: demanded.slice(0, reading.required_changes.length).map(({ id }) => id),
    risks: [...recordQuestions(review, reading, speaker.reviewer, speaker.round), ...waived],
  };
}

/** A silent or unclear reviewer may just have forgotten, and doubt must never close a finding. */
function closingRuling(finding: Finding, answers: readonly Answer[]): "resolved" | "withdrawn" | null {
  const rulings = finding.judges.map((seat) => {
    const answer = answers.find((each) => each.seat === seat);
    if (!answer || answer.reading.defect !== null || answer.objections.includes(finding.id)) return undefined;
    return answer.reading.rulings.findLast(({ id }) => id === finding.id)?.ruling;
  });
  if (rulings.some((ruling) => ruling === undefined || ruling === "upheld")) return null;
  return rulings.includes("resolved") ? "resolved" : "withdrawn";
}

/** Closes what every judge has cleared, and counts the rejections that the `fresh` answers turned down. */
export function settleFindings(review: Review, round: Round, fresh: readonly Answer[]): void {
  const responses = round.notes.flatMap((notes) => notes.responses);
  const objectors = (id: string): Answer[] => round.answers.filter(({ objections }) => objections.includes(id));
  for (const finding of openFindings(review)) {
    if (!fresh.some(({ seat }) => finding.judges.includes(seat))) continue;
    const rejected = responses.findLast(({ id }) => id === finding.id)?.action === "rejected";
    const closing = closingRuling(finding, standingAnswers(round));
    const orderedFixed = finding.history.findLast(({ by }) => by === "user")?.action === "fix";
    if (closing === "withdrawn" && rejected && orderedFixed) {
      // The two models may not agree to drop what the user told them to fix.
      finding.failedRejections = DEADLOCK_REJECTIONS;
    } else if (closing) {
      Object.assign(finding, { status: closing, failedRejections: 0 });
    } else if (
      rejected &&
      objectors(finding.id).length > 0 &&
      objectors(finding.id).every((each) => fresh.includes(each))
    ) {
      finding.failedRejections++;
    }
  }
}

export function recordResponses(review: Review, { responses }: Notes, round: number): void {
  for (const { id, action, reason, alternative } of responses) {
    findingById(review, id)?.history.push({ round, by: "author", action, text: reason, alternative });
  }
}

export function recordDecision(review: Review, decision: Decision, round: number): void {
  review.decisions.push(decision);
  const question = review.questions.find(({ id }) => id === decision.id);
  if (question) question.decision = decision;
  const finding = findingById(review, decision.id);
  if (!finding || !decision.ruling) return;
  finding.history.push({ round, by: "user", action: decision.ruling, text: decision.answer });
  finding.failedRejections = 0;
  if (decision.ruling === "waive") finding.status = "waived";
  else if (finding.status !== "resolved") finding.status = "open";
}

/** The findings of a dropped reviewer pass to the rest. */
export function reassignFindings(review: Review, panel: readonly string[]): void {
  for (const finding of openFindings(review)) {
    const remaining = finding.judges.filter((seat) => panel.includes(seat));
    finding.judges = remaining.length > 0 ? remaining : [...panel];
  }
}
