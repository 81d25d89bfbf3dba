import type { Hint } from "../../api/hints.ts";
import { ping, type ReviewerState as Reviewer } from "../../reviewers/ping.ts";
import { providerFor } from "../../reviewers/table.ts";
import type { Config } from "../../settings/schema.ts";
import type { Home } from "../../store/home.ts";
import { hintForPerson } from "../hints/word.ts";
import { localTime } from "../text.ts";
import type { Check } from "./diagnosis.ts";

const WHEN_BROKEN = { reviewer: "failed", fallback: "warning", unused: "unused" } as const;

function checkProgram({ name, role, available, version, logged_in, hint }: Reviewer): Check {
  const login =
    logged_in === null ? "login not verified" : logged_in ? "logged in" : "not logged in";
  const state = available ? [version ?? "found", login].join(", ") : "not available";
  if (role === "unused") return { name, status: "unused", detail: `${state}; not in use` };
  const detail = role === "fallback" ? `${state}; a fallback` : state;
  if (available && logged_in !== false && hint === null) return { name, status: "ok", detail };
  return { name, status: WHEN_BROKEN[role], detail, ...(hint && { fix: hintForPerson(hint) }) };
}

function checkQuota({ name, quota }: Reviewer): Check[] {
  if (!quota || (quota.resets_at !== null && Date.parse(quota.resets_at) < Date.now())) return [];
  const reset = quota.resets_at ? `; it resets at ${localTime(quota.resets_at)}` : "";
  const detail = `${Math.round(quota.used_percent)}% used at ${localTime(quota.seen_at)}${reset}`;
  if (quota.used_percent < 100) return [{ name: `${name} quota`, status: "ok", detail }];
  return [
    {
      name: `${name} quota`,
      status: "warning",
      detail,
      fix: "Wait, or choose another with --reviewer.",
    },
  ];
}

/** There is no command to run again here, so the advice to close the project reads differently. */
function sandboxFix(hint: Hint | string): string {
  if (typeof hint === "string") return hintForPerson(hint);
  if (hint.kind === "several") return hint.hints.map(sandboxFix).join(" ");
  if (hint.kind === "close_project") return "Reviews without --read-project still run.";
  return hintForPerson(hint);
}

async function checkSandbox(
  { name: reviewer, role }: Reviewer,
  config: Config,
  home: Home,
): Promise<Check[]> {
  const name = `${reviewer} sandbox`;
  const provider = await providerFor(reviewer, config);
  if (!provider.checkSandbox) return [];
  const failure = await provider.checkSandbox(config, home);
  if (failure) {
    return [
      { name, status: WHEN_BROKEN[role], detail: failure.message, fix: sandboxFix(failure.hint) },
    ];
  }
  if (reviewer !== "codex" || config.codex_sandbox === "strict") {
    return [{ name, status: "ok", detail: "holds on this machine" }];
  }
  const detail = "Not tested. With --read-project, the reviewer can read every file that you can.";
  return [
    {
      name,
      status: "warning",
      detail,
      fix: "Remove codex_sandbox from config.json where the strict sandbox works.",
    },
  ];
}

function unknownNames(config: Config, known: readonly string[]): Check[] {
  const isKnown = (name: string): boolean =>
    known.includes(name) || known.includes(name.trim().toLowerCase());
  const fix = `In config.json, name one of ${known.join(", ")}, or define it under command_reviewers.`;
  return [...new Set([...config.reviewers, ...config.fallback_reviewers])]
    .filter((name) => !isKnown(name))
    .map((name) => ({
      name,
      status: config.reviewers.includes(name) ? "failed" : "warning",
      detail: "no such reviewer",
      fix,
    }));
}

/** Testing a sandbox needs a home that can be written. */
export async function checkReviewers(
  home: Home,
  config: Config,
  canWrite: boolean,
): Promise<Check[]> {
  const { reviewers } = await ping(home);
  const inOrder = reviewers.toSorted(
    (a, b) => Number(a.role === "unused") - Number(b.role === "unused"),
  );
  const checks = inOrder.map(async (reviewer) => {
    if (reviewer.role === "unused" || !reviewer.available) return [checkProgram(reviewer)];
    const sandbox = canWrite ? await checkSandbox(reviewer, config, home) : [];
    return [checkProgram(reviewer), ...sandbox, ...checkQuota(reviewer)];
  });
  const known = reviewers.map(({ name }) => name);
  return [...unknownNames(config, known), ...(await Promise.all(checks)).flat()];
}
