// The fixed words that answers, journals and results share. All of them are public.
export const VERDICTS = ["APPROVED", "CHANGES_NEEDED"] as const;
export const SEVERITIES = ["critical", "major"] as const;
export const FINDING_STATUSES = ["open", "resolved", "withdrawn", "waived"] as const;
export const STEPS = ["done", "arbitrate", "ask_user", "checkpoint", "continue"] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Step = (typeof STEPS)[number];
