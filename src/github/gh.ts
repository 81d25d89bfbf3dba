// GitHub's API, through the user's own `gh`. Clonst never sees a token.

import { dirname } from "node:path";
import type * as z from "zod";
import { type ProgramResult, runProgram } from "../system/program.ts";
import { parseJson } from "../text/json.ts";
import { ghIsMissing, noReply, refusal, type Reply, unexpectedReply } from "./failures.ts";

export interface Request {
  host: string;
  method?: "POST" | "PATCH";
  path: string;
  body?: unknown;
  signal?: AbortSignal | undefined;
}

const TIME_LIMIT_MS = 120_000;
const LARGEST_REPLY = 200_000_000;
const PAGE_SIZE = 100;
/** Each of these would put colours or a log into the output. */
const OUTPUT_VARIABLES = new Set(["GH_FORCE_TTY", "CLICOLOR_FORCE", "GH_DEBUG", "DEBUG"]);

export function ghEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !OUTPUT_VARIABLES.has(name));
  return { ...Object.fromEntries(inherited), GH_PROMPT_DISABLED: "1", GH_NO_UPDATE_NOTIFIER: "1" };
}

export async function runGh(
  args: readonly string[],
  options: { input?: string | undefined; signal?: AbortSignal | undefined } = {},
): Promise<ProgramResult> {
  const result = await runProgram("gh", args, {
    ...options,
    env: ghEnvironment(),
    // Windows looks for a program in the working folder first, and gh starts git.
    cwd: dirname(process.execPath),
    timeoutMs: TIME_LIMIT_MS,
    maxCharacters: LARGEST_REPLY,
  });
  if (result === null) throw ghIsMissing();
  return result;
}

/** Reads what `gh api --include` prints. Null where no server answered. */
function parseReply(output: string): Reply | null {
  const [head, status] = /^HTTP\S+ (\d+)[^]*?\n\r?\n/.exec(output) ?? [];
  if (head === undefined) return null;
  const headers = new Map<string, string>();
  for (const [, name = "", value = ""] of head.matchAll(/^([\w-]+): (.*)$/gm)) {
    headers.set(name.toLowerCase(), value);
  }
  return { status: Number(status), headers, body: parseJson(output.slice(head.length)) };
}

/** Gives a refusal back like any other reply. */
export async function send({ host, method, path, body, signal }: Request): Promise<Reply> {
  const args = ["api", "--hostname", host, "--include", "--method", method ?? "GET", path];
  const input = body === undefined ? undefined : JSON.stringify(body);
  if (input !== undefined) args.push("--input", "-");
  const result = await runGh(args, { input, signal });
  const reply = parseReply(result.stdout);
  if (reply === null) throw noReply(host, result);
  return reply;
}

export function contentOf<Content>(
  request: Request,
  reply: Reply,
  schema: z.ZodType<Content>,
): Content {
  if (reply.status >= 300) throw refusal(request, reply);
  const parsed = schema.safeParse(reply.body);
  if (!parsed.success) throw unexpectedReply(request);
  return parsed.data;
}

export async function ask<Content>(request: Request, schema: z.ZodType<Content>): Promise<Content> {
  return contentOf(request, await send(request), schema);
}

/** Every item of a list, from all its pages. */
export async function askAll<Item>(list: Request, schema: z.ZodType<Item>): Promise<Item[]> {
  const items: Item[] = [];
  for (let page = 1; ; page++) {
    const request = { ...list, path: `${list.path}?per_page=${PAGE_SIZE}&page=${page}` };
    const reply = await send(request);
    items.push(...contentOf(request, reply, schema.array()));
    if (!reply.headers.get("link")?.includes('rel="next"')) return items;
  }
}
