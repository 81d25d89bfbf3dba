// What `gh` and GitHub answer, as errors that say who must act.

import * as z from "zod";
import { asSentence, ClonstError, invalidInput } from "../api/error.ts";
import { advice, tryAgain, userMust } from "../api/hints.ts";
import type { ProgramResult } from "../system/program.ts";
import { localMinute } from "../text/time.ts";

export interface Reply {
  status: number;
  /** By their names in lower case. */
  headers: Map<string, string>;
  body: unknown;
}

interface Asked {
  host: string;
  path: string;
}

const GH_NEEDS_LOGIN = 4;
const LONGEST_REASON = 500;
/** What GitHub advises where it names no time. */
const USUAL_WAIT_SECONDS = 60;

const problemSchema = z.union([
  z.string(),
  z.object({ message: z.string().default("") }).transform(({ message }) => message),
]);
const errorSchema = z.object({ message: z.string(), errors: problemSchema.array().default([]) });

export const ghIsMissing = (): ClonstError =>
  new ClonstError(
    "cli_not_found",
    "Pull requests need GitHub's program gh, which is not on PATH.",
    {
      hint: userMust("install gh from https://cli.github.com, and run `gh auth login`", {
        retry: true,
      }),
    },
  );

const notLoggedIn = (host: string): ClonstError =>
  new ClonstError("not_logged_in", `gh has no valid login for ${host}.`, {
    hint: userMust(`run \`gh auth login --hostname ${host}\``, { retry: true }),
  });

const failed = (message: string): ClonstError =>
  new ClonstError("exec_failed", asSentence(message), { hint: tryAgain() });

export function noReply(host: string, { exitCode, stderr }: ProgramResult): ClonstError {
  if (exitCode === GH_NEEDS_LOGIN) return notLoggedIn(host);
  const reason = stderr.trim().slice(-LONGEST_REASON) || "it did not answer in time";
  return failed(`gh could not reach ${host}: ${reason}`);
}

export const unexpectedReply = ({ host, path }: Asked): ClonstError =>
  failed(`${host} did not answer ${path} as GitHub does`);

export function reasonIn({ status, body }: Reply): string {
  const error = errorSchema.safeParse(body).data;
  if (!error) return `HTTP ${status}`;
  const words = [error.message, ...error.errors].filter(Boolean).join(": ");
  return `${words.slice(0, LONGEST_REASON)} (HTTP ${status})`;
}

export function isRateLimited(reply: Reply): boolean {
  if (reply.status === 429) return true;
  if (reply.status !== 403 && reply.status !== 422) return false;
  return /rate limit|submitted too quickly/i.test(reasonIn(reply));
}

function endOfLimit({ headers }: Reply): Date {
  const reset = Number(headers.get("x-ratelimit-reset"));
  if (headers.get("x-ratelimit-remaining") === "0" && reset > 0) return new Date(reset * 1000);
  const seconds = Number(headers.get("retry-after")) || USUAL_WAIT_SECONDS;
  return new Date(Date.now() + seconds * 1000);
}

export function refusal({ host, path }: Asked, reply: Reply): ClonstError {
  if (reply.status === 401) return notLoggedIn(host);
  if (isRateLimited(reply)) {
    const message = `The rate limit of ${host} is reached, until ${localMinute(endOfLimit(reply))}.`;
    return new ClonstError("exec_failed", message, { hint: tryAgain("Wait until then.") });
  }
  const message = `${host} refused ${path.replace(/\?.*/, "")}: ${reasonIn(reply)}.`;
  if (reply.status >= 500) return failed(message);
  if (reply.status === 403 || reply.status === 404) {
    return new ClonstError("exec_failed", message, {
      hint: advice(
        "`gh auth status` shows the account. It must be able to read the repository, and to comment there for a post. A workflow needs `pull-requests: write`.",
      ),
    });
  }
  return new ClonstError("exec_failed", message, { hint: tryAgain("Fix what GitHub reports.") });
}

export const unknownHost = (host: string): ClonstError =>
  invalidInput(
    `${host} is not a GitHub server that gh is logged in to.`,
    userMust(`run \`gh auth login --hostname ${host}\`, or set GH_HOST, if it is one`),
  );
