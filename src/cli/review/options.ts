import type { ScopeOptions } from "../scope.ts";

export interface Reply {
  id: string;
  words: string;
}

export interface ReviewOptions extends ScopeOptions {
  exclude?: string[];
  context?: string;
  focus?: string;
  language?: string;
  plan?: string;
  readProject?: boolean;
  reviewer?: string[];
  model?: string[];
  effort?: string[];
  maxRounds?: number;
  split?: boolean;
  continue?: boolean;
  thread?: string;
  reject?: Reply[];
  decide?: Reply[];
  waive?: Reply[];
  fix?: Reply[];
  remember?: boolean;
  note?: string;
  format: "text" | "json" | "markdown" | "sarif";
  allowEmpty?: boolean;
  dryRun?: boolean;
}

export const repliesIn = ({
  reject = [],
  decide = [],
  waive = [],
  fix = [],
}: ReviewOptions): Reply[] => [...reject, ...decide, ...waive, ...fix];
