// A scripted model on loopback, so that the real Codex CLI runs without an account or a network.
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { sendJson } from "./send-json.ts";

/** One answer of the model. Set one of the first six fields. */
export interface Step {
  text?: string;
  json?: unknown;
  /** A shell call. The next request carries its output. */
  command?: string;
  /** JavaScript for the `exec` tool, through which current models reach all others. */
  code?: string;
  error?: keyof typeof REFUSALS | keyof typeof STREAM_FAILURES | "cut_stream";
  /** Opens the stream and never ends it. */
  hang?: boolean;
  /** Completes the response with nothing in it. */
  silent?: boolean;
  /** A message ahead of the step's own item, in the same response. */
  before?: string;
  delayMs?: number;
  /** By default 1000, 0 and 100. */
  usage?: { input?: number; cached?: number; output?: number };
  headers?: Record<string, string>;
}

export interface ModelRequest {
  body: any;
  bytes: number;
  headers: Record<string, unknown>;
  /** The newest user message. */
  prompt: string;
  /** All text: instructions, messages, tool calls and their results. */
  history: string;
  /** Set where the last item is a tool's result. */
  toolOutput: string | undefined;
  /** The tools on offer, also those declared inside `exec`. */
  tools: string[];
  schema: any;
  /** Resolves when the answer ends or the client hangs up. */
  closed: Promise<void>;
}

const inAnHour = () => Math.floor(Date.now() / 1000) + 3600;
const REFUSALS = {
  quota: () => [429, { type: "usage_limit_reached", plan_type: "plus", resets_at: inAnHour() }],
  unauthorized: () => [401, { code: "invalid_api_key", message: "The credentials are not valid." }],
  bad_request: (model) => [
    400,
    { code: "model_not_found", message: `The model '${model}' does not exist.` },
  ],
  rate_limit: () => [429, { code: "rate_limit_exceeded", message: "Too many requests." }],
  overloaded: () => [503, { code: "server_is_overloaded", message: "The server is overloaded." }],
  bad_instructions: () => [400, { message: "Instructions are not valid" }],
  unheard_of: () => [400, { message: "Something that no release of Clonst knows." }],
  newer_version: (model) => [
    400,
    { message: `The '${model}' model requires a newer version of Codex.` },
  ],
  closed_workspace: () => [402, { code: "deactivated_workspace" }],
  lapsed_subscription: () => [429, { type: "usage_not_included", plan_type: "free" }],
};

/** Failures that arrive inside a stream which began well. */
const STREAM_FAILURES = {
  context_length: { code: "context_length_exceeded", message: "The input is too long." },
  policy: {
    code: "cyber_policy",
    message: "This content was flagged for possible cybersecurity risk.",
  },
};

function textOf(item) {
  const value = item.content ?? item.output ?? item.arguments ?? item.input ?? "";
  return Array.isArray(value) ? value.map((part) => part.text ?? "").join("\n") : String(value);
}

function namesOf(tool) {
  if (tool.tools) return tool.tools.flatMap(namesOf);
  const declared = (tool.description ?? "").matchAll(/declare const tools: \{ (\w+)\(/g);
  return [tool.name ?? tool.type, ...Array.from(declared, (match) => match[1])];
}

async function readRequest(incoming, response): Promise<ModelRequest> {
  const raw = await buffer(incoming);
  const body = JSON.parse(raw.toString());
  const items = body.input ?? [];
  return {
    body,
    bytes: raw.length,
    headers: incoming.headers,
    prompt: textOf(items.findLast((item) => item.role === "user") ?? {}),
    history: [body.instructions, ...items.map(textOf)].filter(Boolean).join("\n"),
    toolOutput: items.at(-1)?.type?.endsWith("_output") ? textOf(items.at(-1)) : undefined,
    // Older models get their tools in the body, current ones in an input item.
    tools: [
      ...new Set<string>([body, ...items].flatMap((holder) => holder.tools ?? []).flatMap(namesOf)),
    ],
    schema: body.text?.format?.schema,
    closed: new Promise((resolve) => response.once("close", () => resolve())),
  };
}

const message = (id, text) => ({
  type: "message",
  id,
  role: "assistant",
  content: [{ type: "output_text", text }],
});

function itemOf(step: Step, index) {
  const call_id = `call_${index}`;
  if (step.command !== undefined) {
    return {
      type: "function_call",
      call_id,
      name: "exec_command",
      arguments: JSON.stringify({ cmd: step.command }),
    };
  }
  if (step.code !== undefined) {
    return { type: "custom_tool_call", call_id, name: "exec", input: step.code };
  }
  const text = step.text ?? JSON.stringify(step.json);
  if (text === undefined || step.error) throw new Error(`unusable step ${JSON.stringify(step)}`);
  return message(`msg_${index}`, text);
}

function eventsOf(step: Step, index) {
  const id = `resp_${index}`;
  const done = (item) => ({ type: "response.output_item.done", item });
  const opening = [
    { type: "response.created", response: { id } },
    ...(step.before === undefined ? [] : [done(message(`msg_${index}_before`, step.before))]),
  ];
  if (step.hang || step.error === "cut_stream") return opening;
  const error = STREAM_FAILURES[step.error];
  if (error) return [...opening, { type: "response.failed", response: { id, error } }];
  const { input = 1000, cached = 0, output = 100 } = step.usage ?? {};
  const usage = {
    input_tokens: input,
    input_tokens_details: { cached_tokens: cached },
    output_tokens: output,
    total_tokens: input + output,
  };
  return [
    ...opening,
    ...(step.silent ? [] : [done(itemOf(step, index))]),
    { type: "response.completed", response: { id, usage } },
  ];
}

function refuse(response, status, error, headers = {}) {
  sendJson(response, status, { error }, headers);
}

/** A script that throws, or returns no step, fails the turn with HTTP 400 and the reason. */
export async function startCodexModel(
  script: (request: ModelRequest, index: number) => Step | Promise<Step>,
) {
  const requests: ModelRequest[] = [];
  const stopping = new AbortController();

  async function answer(incoming, response) {
    if (incoming.method !== "POST" || incoming.url !== "/v1/responses") {
      return refuse(response, 404, {});
    }
    const request = await readRequest(incoming, response);
    const index = requests.push(request) - 1;
    const step = await script(request, index);
    if (!step) throw new Error(`no step for request ${index}`);
    if (step.delayMs) await sleep(step.delayMs, undefined, { signal: stopping.signal });
    const refusal = REFUSALS[step.error]?.(request.body.model);
    if (refusal) return refuse(response, refusal[0], refusal[1], step.headers);
    const events = eventsOf(step, index);
    response.writeHead(200, { "content-type": "text/event-stream", ...step.headers });
    for (const event of events) {
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
    if (!step.hang) response.end();
  }

  const server = createServer((incoming, response) => {
    answer(incoming, response).catch((error) =>
      refuse(response, 400, { message: `Script failed: ${error}` }),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}/v1`;

  return {
    url,
    requests,
    /** Writes `config.toml` with this server as provider. `extraToml` holds top-level keys, then tables. */
    configure(codexHome: string, extraToml = "") {
      const lines = [
        'model_provider = "mock"',
        `model_providers.mock = { name = "mock", base_url = "${url}", wire_api = "responses", request_max_retries = 0, stream_max_retries = 0 }`,
        "features.unbounded_connection_retries = false",
        // Each of these two would contact an outside host.
        "features.plugins = false",
        "analytics.enabled = false",
      ];
      mkdirSync(codexHome, { recursive: true });
      writeFileSync(join(codexHome, "config.toml"), [...lines, extraToml, ""].join("\n"));
    },
    close() {
      stopping.abort();
      return new Promise<void>((resolve) => server.close(() => resolve()).closeAllConnections());
    },
  };
}
