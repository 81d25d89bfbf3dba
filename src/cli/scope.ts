// The flags that choose a change, for `review` and `check` alike.

import { type Command, Option } from "commander";
import type { Target } from "../api/subject.ts";
import { shellWord } from "../text/shell-word.ts";
import { notBlank } from "./help.ts";

export interface ScopeOptions {
  uncommitted?: boolean;
  staged?: boolean;
  base?: string;
  commit?: string;
  pr?: string;
}

/** `more` are further such flags, which only this command has. */
export function withScopeOptions(command: Command, more: readonly Option[] = []): Command {
  const options = [
    new Option("--uncommitted", "the working tree against HEAD, new files included"),
    new Option("--staged", "what `git commit` would commit"),
    new Option("--base <REF>", "all work since the branch left REF, committed or not").argParser(
      notBlank,
    ),
    new Option("--commit <REF>", "one commit, or a range A..B").argParser(notBlank),
    ...more,
  ];
  for (const option of options) {
    const others = options.filter((other) => other !== option).map((other) => other.name());
    command.addOption(option.conflicts(others).helpGroup("Which change:"));
  }
  return command;
}

/** Null where no flag chooses one. */
export function scopeOf({ uncommitted, staged, base, commit, pr }: ScopeOptions): Target | null {
  if (pr !== undefined) return { scope: "pr", ref: pr };
  if (base !== undefined) return { scope: "branch", ref: base };
  if (commit !== undefined) return { scope: "commit", ref: commit };
  if (staged) return { scope: "staged" };
  return uncommitted ? { scope: "uncommitted" } : null;
}

export function flagsOf({ scope, ref }: Target): string[] {
  if (ref === undefined) return [`--${scope}`];
  return [scope === "branch" ? "--base" : `--${scope}`, shellWord(ref)];
}
