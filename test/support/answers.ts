// Answers for scripted reviewers.

export const answer = (fields = {}) => ({
  critique: "Reviewed.",
  rulings: [],
  required_changes: [],
  suggestions: [],
  risks_identified: [],
  questions: [],
  blocked_by: null,
  feedback: null,
  score: 5,
  verdict: "CHANGES_NEEDED",
  ...fields,
});

export const demand = (title, fields = {}) => ({
  title,
  detail: "",
  severity: "major",
  file: null,
  line: null,
  quote: null,
  repeats: null,
  ...fields,
});

/** `{ F1: "resolved" }` as a list of rulings. */
const rulings = (byId) =>
  Object.entries(byId).map(([id, ruling]) => ({
    id,
    ruling,
    reason: `${id} is ${String(ruling)}.`,
  }));

export const approval = (byId = {}, fields = {}) =>
  answer({ verdict: "APPROVED", score: 9, rulings: rulings(byId), ...fields });

/** Demands may be given as bare titles. */
export const objection = (demands, byId = {}, fields = {}) =>
  answer({
    required_changes: demands.map((each) => (typeof each === "string" ? demand(each) : each)),
    rulings: rulings(byId),
    ...fields,
  });

export const question = (text) => ({ question: text, why_now: "", options: [] });

/** An answer that asks to see code. Each request gives only the fields that it uses. */
export const lookUp = (requests, fields = {}) =>
  answer({
    look_up: requests.map((each) => ({ search: null, file: null, from: null, to: null, ...each })),
    ...fields,
  });
