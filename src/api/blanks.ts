/** What a printed command shows where the user's own words belong. */
export const BLANKS = { answer: "your answer", reason: "your reason" };
