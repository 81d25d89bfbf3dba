/** In characters, or in entries for a list. The reference page is made from these. */
export const ARGUMENT_LIMITS = {
  content: 20_000_000,
  text: 100_000,
  reason: 20_000,
  path: 4096,
  name: 200,
  list: 1000,
  reviewers: 8,
  waitSeconds: 86_400,
} as const;

export const ANSWER_LIMITS = {
  characters: 500_000,
  depth: 32,
  /** In any one list. */
  entries: 200,
  /** Repairing broken JSON takes quadratic time. */
  repairedCharacters: 30_000,
} as const;

/** In a result or a prompt. The report names them all. */
export const LISTED_OMISSIONS = 100;
