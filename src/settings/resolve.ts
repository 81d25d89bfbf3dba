// From the layers of settings to the one `Config` that a call uses.

import { basename } from "node:path";
import { type ClonstError, invalidInput } from "../api/error.ts";
import { userMust } from "../api/hints.ts";
import { DEFAULT_DENY_READ } from "./deny-read.ts";
import type { Fault } from "./fault.ts";
import type { Layer } from "./layer.ts";
import { type Config, configSchema } from "./schema.ts";

export interface FileFault extends Fault {
  path: string;
}

export interface ResolvedConfig {
  config: Config;
  /** The faults and the slips, as a result lists them. */
  warnings: string[];
  /** While there is any, nothing may be sent. */
  faults: FileFault[];
  /** What is wrong in the other settings, which keep their defaults. */
  slips: string[];
}

const MOST_FAULTS_NAMED = 5;

export function describeFault({ path, line, problem }: FileFault): string {
  const place = line === null ? basename(path) : `${basename(path)}, line ${line}`;
  return `${place}: ${problem}.`;
}

export const faultWarning = (fault: FileFault): string =>
  `${describeFault(fault)} No review can start until that is fixed: ${fault.fix}.`;

function merge(layers: readonly Layer[]): Config {
  const entries = layers.flatMap(({ values }) => Object.entries(values));
  const given = entries.filter(([, value]) => value !== undefined);
  // For a single use, compiling the schema would take longer than it saves.
  const config = configSchema.parse(Object.fromEntries(given), { jitless: true });
  const patternsOf = (key: "deny_read" | "exclude"): string[] =>
    layers.flatMap(({ values }) => configSchema.shape[key].parse(values[key] ?? []));
  return {
    ...config,
    // Adding one secret file must not open all the others.
    deny_read: [...DEFAULT_DENY_READ, ...patternsOf("deny_read")],
    exclude: patternsOf("exclude"),
    project_reads: config.codex_sandbox === "read-only" ? "shell" : config.project_reads,
  };
}

const isInDoubt = (key: keyof Config, faults: readonly Fault[]): boolean =>
  faults.some((fault) => fault.key === null || fault.key === key);

/** A later layer overrules an earlier one, but patterns add up. */
export function resolveConfig(layers: readonly Layer[]): ResolvedConfig {
  const faults = layers.flatMap(({ path, faults }) => faults.map((fault) => ({ ...fault, path })));
  const slips = layers.flatMap(({ path, warnings }) =>
    warnings.map((warning) => `${basename(path)}: ${warning}`),
  );
  const config = merge(layers);
  if (isInDoubt("exclude", faults)) config.exclude = [];
  return { config, faults, slips, warnings: [...faults.map(faultWarning), ...slips] };
}

/** The error for a call that would send something. Null where the settings are clear. */
export function refusalOf({ faults }: Pick<ResolvedConfig, "faults">): ClonstError | null {
  const named = faults.slice(0, MOST_FAULTS_NAMED);
  if (named.length === 0) return null;
  const steps = named.map(({ line, fix }) => (line === null ? fix : `on line ${line}, ${fix}`));
  const paths = [...new Set(named.map(({ path }) => path))];
  return invalidInput(
    `${named.map(describeFault).join(" ")} Nothing was sent.`,
    userMust(`edit ${paths.join(" and ")}: ${steps.join("; ")}`, { retry: true }),
  );
}

/** For work on a round. After a fault no file of the project may be read, not even to find a quote. */
export function configForRound({ config, faults }: ResolvedConfig): Config {
  return faults.length === 0 ? config : { ...config, deny_read: ["*"], redact_secrets: true };
}

/** For judging coverage. A denied file is exempt, so patterns that are in doubt must deny none. */
export function configForCoverage({ config, faults }: ResolvedConfig): Config {
  return isInDoubt("deny_read", faults) ? { ...config, deny_read: [] } : config;
}
