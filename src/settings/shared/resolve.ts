// From the copies of `.clonst.json` to what a repository adds to the user's settings.
// What lowers scrutiny comes from the base commit alone, so that a change cannot exempt itself.

import type { StandingDecision } from "../../api/standing-decision.ts";
import { pathMatcher } from "../deny-read.ts";
import { describeFault, faultWarning, type FileFault } from "../resolve.ts";
import { type Config, configSchema } from "../schema.ts";
import { patternsIn, type SharedLayer } from "./layer.ts";
import { SHARED_FILE } from "./schema.ts";

/** Each is null where the file is not there. */
export interface Copies {
  base: SharedLayer | null;
  working: SharedLayer | null;
  /** In the last of the commits that are reviewed. */
  tip: SharedLayer | null;
}

export interface SharedSettings {
  exclude: string[];
  /** The patterns that the base holds, and those that it does not hold yet. */
  denyRead: { agreed: string[]; added: string[] };
  language: string | null;
  checkpointEvery: number | null;
  /** Those in force, and those that the working copy lists. */
  decisions: { agreed: StandingDecision[]; listed: StandingDecision[] };
  /** While there is any, nothing may be sent. */
  faults: FileFault[];
  warnings: string[];
}

export const faultsIn = (layer: SharedLayer | null): FileFault[] =>
  layer?.faults.map((fault) => ({ ...fault, path: layer.path })) ?? [];

/** With no other copy to go by, nobody knows which files a broken base meant to deny. */
function blockingFaults({ base, working, tip }: Copies): FileFault[] {
  const [baseFault] = faultsIn(base);
  const faults = [...faultsIn(working), ...(working ? [] : faultsIn(tip))];
  if (!baseFault || working || tip) return faults;
  const problem = `its copy in the base commit is broken (${baseFault.problem})`;
  const fix = "write a sound copy in its place, or {} for no settings";
  return [{ ...baseFault, line: null, problem, fix }];
}

function warningsFor(copies: Copies, faults: readonly FileFault[]): string[] {
  const { base, working, tip } = copies;
  const slips = (working ?? tip ?? base)?.warnings ?? [];
  const warnings = slips.map((slip) => `${SHARED_FILE}: ${slip}`);
  const [baseFault] = faultsIn(base);
  if (baseFault && faults.length === 0) {
    warnings.push(
      `In the base commit, ${describeFault(baseFault)} No shared exclusion or decision applies until the repair is in the base.`,
    );
  }
  return warnings;
}

export function resolveShared(copies: Copies): SharedSettings {
  const { working, tip } = copies;
  const base = copies.base?.faults.length === 0 ? copies.base : null;
  const agreed = base ? patternsIn(base, "deny_read") : [];
  // Someone else's commits must not get to say alone what a broken base had denied.
  const latest = [working ?? copies.base, tip].flatMap((copy) =>
    copy ? patternsIn(copy, "deny_read") : [],
  );
  const added = [...new Set(latest)].filter((pattern) => !agreed.includes(pattern));
  const { default_language, suggested_max_rounds } = (working ?? base)?.values ?? {};
  const faults = blockingFaults(copies);
  return {
    exclude: base ? patternsIn(base, "exclude") : [],
    denyRead: { agreed, added },
    language: configSchema.shape.default_language.parse(default_language),
    checkpointEvery: typeof suggested_max_rounds === "number" ? suggested_max_rounds : null,
    decisions: { agreed: base?.decisions ?? [], listed: working?.decisions ?? [] },
    faults,
    warnings: warningsFor(copies, faults),
  };
}

/** For a command that sends nothing, and so goes on after a fault. */
export function allWarningsOf(shared: SharedSettings | undefined): string[] {
  return shared ? [...shared.faults.map(faultWarning), ...shared.warnings] : [];
}

export const NOTHING_SHARED = resolveShared({ base: null, working: null, tip: null });

const SPARE_SHARED_FILE = `!/${SHARED_FILE}`;

/** The repository's patterns come last, so that no `!` of the user's takes one back by accident. */
export function withDenials(config: Config, patterns: readonly string[]): Config {
  if (patterns.length === 0) return config;
  const denials = [...config.deny_read, ...patterns];
  const hidesItself =
    pathMatcher(patterns)(SHARED_FILE) && !pathMatcher(config.deny_read)(SHARED_FILE);
  if (hidesItself) denials.push(SPARE_SHARED_FILE);
  return { ...config, deny_read: denials };
}

export const denialsOf = ({ denyRead }: SharedSettings): string[] => [
  ...denyRead.agreed,
  ...denyRead.added,
];

/** The slips of the file, and what the user's own settings overrule in it. */
export function warningsUnder(config: Config, shared: SharedSettings): string[] {
  const own = config.suggested_max_rounds;
  if ((shared.checkpointEvery ?? 0) <= own) return shared.warnings;
  const overruled = `${SHARED_FILE}: "suggested_max_rounds" is ignored. A repository can only lower the user's own ${own}.`;
  return [...shared.warnings, overruled];
}

export function withShared(config: Config, shared: SharedSettings): Config {
  const exclude = [...config.exclude, ...shared.exclude];
  if (pathMatcher(exclude)(SHARED_FILE)) exclude.push(SPARE_SHARED_FILE);
  return {
    ...withDenials(config, denialsOf(shared)),
    exclude,
    default_language: shared.language ?? config.default_language,
    // Fewer checkpoints would let a review spend more of the user's quota unasked.
    suggested_max_rounds: Math.min(shared.checkpointEvery ?? Infinity, config.suggested_max_rounds),
  };
}
