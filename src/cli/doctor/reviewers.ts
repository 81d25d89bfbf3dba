import { ping, type ReviewerState as Reviewer } from "../../reviewers/ping.ts";
import type { ResolvedConfig } from "../../settings/resolve.ts";
import type { Home } from "../../store/home.ts";
import { hintForPerson } from "../hints/word.ts";
import { localTime } from "../text.ts";
import type { Check } from "./diagnosis.ts";
import { checkConfinement } from "./sandbox.ts";

const WHEN_BROKEN = { reviewer: "failed", fallback: "warning", unused: "unused" } as const;

function describeLogin(loggedIn: boolean | null): string {
  if (loggedIn === null) return "login not verified";
  return loggedIn ? "logged in" : "not logged in";
}

function checkProgram({ name, role, available, version, logged_in, hint }: Reviewer): Check {
  const state = available ? `${version ?? "found"}, ${describeLogin(logged_in)}` : "not available";
  if (role === "unused") return { name, status: "unused", detail: `${state}; not in use` };
  const detail = role === "fallback" ? `${state}; a fallback` : state;
  if (available && logged_in !== false && hint === null) return { name, status: "ok", detail };
  return { name, status: WHEN_BROKEN[role], detail, ...(hint && { fix: hintForPerson(hint) }) };
}

function checkQuota({ name, quota }: Reviewer): Check[] {
  if (!quota) return [];
  const hasBeenReset = quota.resets_at !== null && Date.parse(quota.resets_at) < Date.now();
  if (hasBeenReset) return [];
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

/** Testing a sandbox needs a home that can be written. */
export async function checkReviewers(
  home: Home,
  resolved: ResolvedConfig,
  { canWrite }: { canWrite: boolean },
): Promise<Check[]> {
  const { reviewers } = await ping(home, resolved);
  const inUse = reviewers.filter(({ role }) => role !== "unused");
  const unused = reviewers.filter(({ role }) => role === "unused");
  const checksInUse = await Promise.all(
    inUse.map(async (reviewer) => {
      if (!reviewer.available) return [checkProgram(reviewer)];
      const whenBroken = WHEN_BROKEN[reviewer.role];
      const sandbox = canWrite
        ? await checkConfinement(reviewer.name, whenBroken, resolved.config, home)
        : [];
      return [checkProgram(reviewer), ...sandbox, ...checkQuota(reviewer)];
    }),
  );
  return [...checksInUse.flat(), ...unused.map(checkProgram)];
}
