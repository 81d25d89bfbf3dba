// From --model and --effort to what a review remembers for each of its reviewers.

import { invalidInput } from "../../api/error.ts";
import { advice } from "../../api/hints.ts";
import type { ModelChoices } from "../../api/models.ts";
import type { Review } from "../../ledger/state.ts";
import { panelOf } from "../../reviewers/table.ts";
import { quoted } from "../../settings/fault.ts";
import { type Config, configSchema } from "../../settings/schema.ts";
import type { ReviewOptions } from "./options.ts";

type Choice = "model" | "effort";

/** Gemini CLI has no effort, and a command reviewer's own command line chooses its model. */
const TAKEN_BY: Record<Choice, readonly string[]> = {
  model: ["codex", "claude", "gemini"],
  effort: ["codex", "claude"],
};
const CLAUDE_EFFORTS = ["low", "medium", "high", "xhigh", "max"];
const EXAMPLES: Record<Choice, string> = { model: "gpt-5-codex", effort: "high" };

/** A value becomes an argument of a reviewer's program, just as the setting does. */
function checkedValue(choice: Choice, typed: string): string {
  const value = typed.trim();
  if (configSchema.shape.codex_model.safeParse(value).success) return value;
  throw invalidInput(
    `--${choice} ${quoted(typed)} is not valid.`,
    advice(`Give a name without spaces, such as ${EXAMPLES[choice]}.`),
  );
}

/** A model belongs to one vendor, so in a panel it must say whose it is. An effort suits all. */
function unnamedTakers(choice: Choice, value: string, panel: readonly string[]): string[] {
  const takers = panel.filter((name) => TAKEN_BY[choice].includes(name));
  if (takers.length === 0) {
    throw invalidInput(
      `--${choice} works only with ${TAKEN_BY[choice].join(", ")}, and this review is by ${panel.join(", ")}.`,
      advice(`Leave it out, or choose another reviewer with --reviewer.`),
    );
  }
  if (choice === "effort" || takers.length === 1) return takers;
  throw invalidInput(
    `--model does not say whose model it is: this review is by ${panel.join(", ")}.`,
    advice(`Name the reviewer too, as in --model ${takers[0]}=${value}.`),
  );
}

function namedTaker(choice: Choice, typed: string, panel: string[], config: Config): string {
  const [name = ""] = panelOf([typed], config);
  if (!TAKEN_BY[choice].includes(name)) {
    throw invalidInput(`${name} takes no --${choice}.`, advice("Leave it out."));
  }
  if (panel.includes(name) || config.fallback_reviewers.includes(name)) return name;
  throw invalidInput(
    `--${choice} names ${name}, which is neither a reviewer of this review nor a fallback.`,
    advice(`Add --reviewer ${name}.`),
  );
}

/** Codex's service refuses an effort that it does not know. Claude Code would ignore it. */
function checkClaudeEffort({ claude }: ModelChoices): void {
  if (claude?.effort === undefined || CLAUDE_EFFORTS.includes(claude.effort)) return;
  throw invalidInput(
    `Claude knows no effort ${quoted(claude.effort)}.`,
    advice(`Give one of: ${CLAUDE_EFFORTS.join(", ")}.`),
  );
}

/** Undefined where neither flag is given, so that the review keeps what it has. */
export function modelChoices(
  options: ReviewOptions,
  review: Review | null,
  config: Config,
): ModelChoices | undefined {
  if (!options.model && !options.effort) return undefined;
  const panel = panelOf(options.reviewer ?? review?.settings.reviewers ?? config.reviewers, config);
  const choices = { ...review?.settings.models };
  for (const choice of ["model", "effort"] as const) {
    for (const typed of options[choice] ?? []) {
      const equalsAt = typed.indexOf("=");
      const value = checkedValue(choice, typed.slice(equalsAt + 1));
      const takers =
        equalsAt === -1
          ? unnamedTakers(choice, value, panel)
          : [namedTaker(choice, typed.slice(0, equalsAt), panel, config)];
      for (const name of takers) choices[name] = { ...choices[name], [choice]: value };
    }
  }
  checkClaudeEffort(choices);
  return choices;
}
