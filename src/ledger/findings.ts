// Enters into the ledger what reviewers, the author and the user say.
import { type Demand, demandKey, type Reading } from "../answer/schema.ts";
import type { Decision, Notes } from "./events.ts";
import { recordQuestions } from "./questions.ts";
import { type Answer, type Finding, findingById, openFindings, type Review } from "./state.ts";
import { concerns, restatedBy } from "./weigh-answer.ts";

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
    const finding: Finding = {
      ...stated,
      id,
      key: demandKey(demand),
      status: "open",
      reviewer,
      judges: [seat],
      failedRejections: 0,
      history,
    };
    review.findings.push(finding);
    return finding;
  }
  earlier.history.push({ ...entry, action: "repeated" });
  if (demand.severity === "critical") earlier.severity = "critical";
  if (demand.anchored) {
    const { file, line, quote, anchored, excerpt } = demand;
    Object.assign(earlier, {
      file,
      line,
      quote,
      anchored,
      excerpt,
      key: demandKey({ file, quote, title: earlier.title }),
    });
  }
  reopen(earlier);
  return earlier;
}

/** Returns the finding where the ruling objects to the subject. */
function recordRuling(
  review: Review,
  speaker: Speaker,
  { id, ruling, reason }: Reading["rulings"][number],
): Finding[] {
  const finding = findingById(review, id);
  if (!finding || !concerns(finding, speaker.seat)) return [];
  if (ruling !== "upheld" && finding.status !== "open") return [];
  finding.history.push({
    round: speaker.round,
    by: speaker.reviewer,
    action: ruling,
    text: reason,
  });
  if (ruling !== "upheld") return [];
  reopen(finding);
  return [finding];
}

/** An upheld point that is another seat's, or unknown as in an adopted session, becomes this seat's own finding. */
function strayObjections(review: Review, seat: string, reading: Reading): Demand[] {
  const isStray = (finding: Finding | undefined): boolean => !finding || !concerns(finding, seat);
  const unplaced = {
    file: null,
    line: null,
    quote: null,
    repeats: null,
    anchored: null,
    excerpt: null,
  };
  return reading.rulings
    .filter(({ id, ruling }) => ruling === "upheld" && isStray(findingById(review, id)))
    .map(({ id, reason }) => ({
      title: reason || `${id} is upheld`,
      detail: "",
      severity: "major",
      ...unplaced,
    }));
}

export function recordAnswer(
  review: Review,
  speaker: Speaker,
  reading: Reading,
): Pick<Answer, "objections" | "demandIds" | "risks"> {
  // Where the answer makes demands too, such an id is most likely the reviewer's own name for one of them.
  const strays =
    reading.required_changes.length === 0 ? strayObjections(review, speaker.seat, reading) : [];
  const upheld = reading.rulings.flatMap((ruling) => recordRuling(review, speaker, ruling));
  const demanded = [...reading.required_changes, ...strays].map((demand) =>
    recordDemand(review, speaker, demand),
  );
  const objections = [...new Set([...upheld, ...demanded])];
  const waived = objections
    .filter(({ status }) => status === "waived")
    .map(
      ({ id, history }) =>
        `${id} stays waived by the user, and was raised again: ${history.at(-1)?.text}`,
    );
  return {
    objections: objections.map(({ id }) => id),
    demandIds: demanded.slice(0, reading.required_changes.length).map(({ id }) => id),
    risks: [...recordQuestions(review, reading, speaker.reviewer, speaker.round), ...waived],
  };
}

export function recordResponses(review: Review, { responses }: Notes, round: number): void {
  for (const { id, action, reason, alternative } of responses) {
    findingById(review, id)?.history.push({
      round,
      by: "author",
      action,
      text: reason,
      alternative,
    });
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
  finding.status = decision.ruling === "waive" ? "waived" : "open";
}

/** The findings of a dropped reviewer pass to the rest. Returns who judged each before. */
export function reassignFindings(review: Review, panel: readonly string[]): Map<Finding, string[]> {
  const before = new Map(openFindings(review).map((finding) => [finding, finding.judges]));
  for (const [finding, judges] of before) {
    const remaining = judges.filter((seat) => panel.includes(seat));
    finding.judges = remaining.length > 0 ? remaining : [...panel];
  }
  return before;
}
