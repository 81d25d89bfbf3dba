// SARIF wants each result to name a rule. Clonst has one for each severity.

import type { ReportingDescriptor } from "sarif";
import { SEVERITIES } from "../../api/vocabulary.ts";

export const LEVELS = { critical: "error", major: "warning", minor: "note" } as const;
export const RULE_NAMES = [...SEVERITIES, "minor"] as const;

const FINDING_RULES = SEVERITIES.map((severity): ReportingDescriptor => ({
  id: `clonst/${severity}`,
  shortDescription: { text: `A ${severity} finding of a model's review` },
  fullDescription: {
    text: `A reviewing model requires this change, and rates the defect as ${severity}.`,
  },
  help: {
    text: "Check the finding, since a model can be wrong. Then fix it, reject it with a reason, or waive it.",
  },
  defaultConfiguration: { level: LEVELS[severity] },
}));

const MINOR_RULE: ReportingDescriptor = {
  id: "clonst/minor",
  shortDescription: { text: "A minor defect that a model's review noted" },
  fullDescription: { text: "A reviewing model sees a real but small bug. It does not block." },
  help: { text: "Check it, since a model can be wrong. Then fix it or leave it." },
  defaultConfiguration: { level: LEVELS.minor },
};

export const RULES = [...FINDING_RULES, MINOR_RULE];
