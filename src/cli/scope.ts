// The flags that choose a change, for `review` and `check` alike.

import { basename } from "node:path";
import { type Command, Option } from "commander";
import type { Target } from "../api/subject.ts";
import { listSome } from "../text/list.ts";
import { notBlank } from "./help.ts";

export interface ScopeOptions {
  uncommitted?: boolean;
  staged?: boolean;
  base?: string;
  commit?: string;
}

export function withScopeOptions(command: Command): Command {
  const options = [
    new Option("--uncommitted", "the working tree against HEAD, new files included"),
    new Option("--staged", "what `git commit` would commit"),
    new Option("--base <REF>", "all work since the branch left REF, committed or not").argParser(
      notBlank,
    ),
    new Option("--commit <REF>", "one commit, or a range A..B").argParser(notBlank),
  ];
  for (const option of options) {
    const others = options.filter((other) => other !== option).map((other) => other.name());
    command.addOption(option.conflicts(others).helpGroup("Which change:"));
  }
  return command;
}

/** Null where no flag chooses one. */
export function scopeOf({ uncommitted, staged, base, commit }: ScopeOptions): Target | null {
  if (base !== undefined) return { scope: "branch", ref: base };
  if (commit !== undefined) return { scope: "commit", ref: commit };
  if (staged) return { scope: "staged" };
  return uncommitted ? { scope: "uncommitted" } : null;
}

/** As a shell takes it. Double quotes are the only kind that every platform's shell knows. */
export function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_./:=@+,-][\p{L}\p{N}_./:=@+,~-]*$/u.test(word)) return word;
  return /["$`!\\]/.test(word) ? `'${word.replaceAll("'", String.raw`'\''`)}'` : `"${word}"`;
}

export function flagsOf({ scope, ref }: Target): string[] {
  if (ref === undefined) return [`--${scope}`];
  return [scope === "branch" ? "--base" : "--commit", shellWord(ref)];
}

export function describeTarget({ scope, ref, paths = [] }: Target): string {
  const names = listSome(paths.map((path) => basename(path)));
  const change = {
    uncommitted: "the uncommitted changes",
    staged: "the staged changes",
    branch: `the work since ${ref ?? "the default branch"}`,
    commit: (ref ?? "HEAD").replace(/\b([0-9a-f]{8})[0-9a-f]{32,}\b/g, "$1"),
  };
  if (scope === "files") return names;
  return names ? `${change[scope]} in ${names}` : change[scope];
}
