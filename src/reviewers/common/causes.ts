// Causes that any vendor's program may report, each in words of its own.

import type { Failure } from "../../api/error.ts";
import { tryAgain, userMust } from "../../api/hints.ts";
import type { Cli } from "./cli.ts";

/** As asdf, mise, nodenv and Volta say it. */
const SHIM =
  /no (preset )?version (is )?(set|installed) for|is not a valid shim|exists in these \w+ versions|volta error/i;
const OFFLINE =
  /\b(ENOTFOUND|EAI_AGAIN|ECONNREFUSED|ENETUNREACH|EHOSTUNREACH)\b|(unable to|can.t) (connect|reach)|connection (error|failed|refused)|fetch failed|request to https?:\S+ failed|error sending request|dns error|routing discovery failed|failed to load cloud config/i;
const POLICY =
  /flagged (for|as)|usage polic(y|ies)|(cyber|content)[_ ](policy|filter)|policy[_ ]violation|PROHIBITED_CONTENT/i;

export const GLOBAL_VERSION = userMust(
  "give the version manager a global version that has this program, as `mise use --global` and `asdf set --home` do",
);

export function shimFailure(program: string, said: string): Failure | null {
  if (!SHIM.test(said)) return null;
  return {
    kind: "exec_failed",
    message: `\`${program}\` is a version manager's shim that does not work outside the project, where reviewers start: ${said}`,
    hint: GLOBAL_VERSION,
  };
}

export const refusedByPolicy = (cli: Cli, said: string): Failure => ({
  kind: "exec_failed",
  message: `The provider of ${cli.title} refused this review under its usage policy: ${said}`,
  hint: { kind: "do_not_resend" },
});

export const passingFault = (cli: Cli, said: string): Failure => ({
  kind: "exec_failed",
  message: `${cli.title} failed: ${said}`,
  hint: tryAgain("The provider has a fault or limit that should pass in a minute."),
});

const offline = (cli: Cli, said: string): Failure => ({
  kind: "exec_failed",
  message: `${cli.title} could not reach its provider, so this machine may be offline: ${said}`,
  hint: userMust("check the network connection, and any VPN or proxy", { retry: true }),
});

/** Null where the words name none of these causes. */
export function commonCause(cli: Cli, said: string): Failure | null {
  if (POLICY.test(said)) return refusedByPolicy(cli, said);
  if (OFFLINE.test(said)) return offline(cli, said);
  return shimFailure(cli.program, said);
}
