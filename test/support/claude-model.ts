// A scripted Messages API on loopback, so that the real `claude` program runs offline and without an account.

import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { sendJson } from "./send-json.ts";

/** One answer of the model. Set one of `text`, `tool`, `json`, `error` and `hang`. */
export interface ClaudeReply {
  /** With `tool`, this is said ahead of the call. */
  text?: string;
  tool?: string;
  /** A string goes out as it is, so that it can be JSON that no serializer writes. */
  input?: object | string;
  /** Goes through the structured-output tool where that is offered, else as text. */
  json?: unknown;
  error?: keyof typeof REFUSALS;
  hang?: boolean;
  delayMs?: number;
  stopReason?: string;
  /** The kind of harm that a refusal names, such as `cyber`. */
  refusedAs?: string;
  /** By the API's names, such as `input_tokens`. */
  usage?: Record<string, number>;
  headers?: Record<string, string>;
}

const ANSWER_TOOL = "StructuredOutput";
const REFUSALS = {
  quota: [429, "rate_limit_error", "Scripted usage limit reached"],
  unauthorized: [401, "authentication_error", "Scripted invalid API key"],
  overloaded: [529, "overloaded_error", "Scripted overload"],
  closed_account: [400, "invalid_request_error", "This organization has been disabled."],
  lapsed: [
    403,
    "permission_error",
    "OAuth authentication is currently not allowed for this organization.",
  ],
  unknown_model: [404, "not_found_error", "model: scripted"],
  context_length: [
    400,
    "invalid_request_error",
    "prompt is too long: 1200000 tokens > 1000000 maximum",
  ],
};

const blocksOf = (content) =>
  typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []);
const blockText = (block) =>
  block.text ?? (block.input ? JSON.stringify(block.input) : textOf(block.content));
const textOf = (content) => blocksOf(content).map(blockText).join("\n");

function describe(raw, incoming, response) {
  const body = JSON.parse(raw.toString());
  const said = (role) =>
    body.messages.filter((message) => message.role === role).map((m) => blocksOf(m.content));
  const typed = said("user")
    .flat()
    .findLast((block) => block.type === "text" && !block.text.startsWith("<system-reminder>"));
  const result = said("user")
    .at(-1)
    ?.findLast((block) => block.type === "tool_result");
  return {
    body,
    bytes: raw.length,
    headers: incoming.headers,
    /** The newest user text, without the program's own reminders. */
    prompt: typed?.text ?? "",
    history: body.messages.map((message) => textOf(message.content)).join("\n"),
    system: [body.system, ...said("system")].map(textOf).join("\n"),
    toolResult: result && { text: textOf(result.content), isError: result.is_error === true },
    tools: (body.tools ?? []).map((tool) => tool.name),
    /** Settles when the answer ends or the program hangs up. */
    closed: new Promise((resolve) => response.once("close", resolve)),
  };
}

// Side requests, such as the one for a title, offer no tool and describe no environment.
const isMainLoop = ({ tools, system, history }) =>
  tools.length > 0 || `${system}${history}`.includes("Primary working directory");

const refuse = (response, [status, type, message], headers = {}) =>
  sendJson(response, status, { type: "error", error: { type, message } }, headers);

function contentOf(reply, tools) {
  const call = (name, input) => ({
    type: "tool_use",
    id: `toolu_${randomUUID()}`,
    name,
    input: input ?? {},
  });
  if ("json" in reply && tools.includes(ANSWER_TOOL)) return [call(ANSWER_TOOL, reply.json)];
  if (!reply.tool) return [{ type: "text", text: reply.text ?? JSON.stringify(reply.json) }];
  return [
    ...(reply.text ? [{ type: "text", text: reply.text }] : []),
    call(reply.tool, reply.input),
  ];
}

function blockEvents(block, index) {
  const json = typeof block.input === "string" ? block.input : JSON.stringify(block.input);
  const [empty, delta] =
    block.type === "text"
      ? [{ text: "" }, { type: "text_delta", text: block.text }]
      : [{ input: {} }, { type: "input_json_delta", partial_json: json }];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...empty } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}

function answer(response, request, reply) {
  const content = contentOf(reply, request.tools);
  const stop_reason =
    reply.stopReason ?? (content.at(-1).type === "text" ? "end_turn" : "tool_use");
  const usage = { input_tokens: 100, output_tokens: 20, ...reply.usage };
  const message = {
    id: `msg_${randomUUID()}`,
    type: "message",
    role: "assistant",
    model: request.body.model,
    usage,
  };
  const stop_details = reply.refusedAs ? { type: "refusal", category: reply.refusedAs } : null;
  const ending = { stop_reason, stop_details };
  if (!request.body.stream) return sendJson(response, 200, { ...message, content, ...ending });
  const events = [
    { type: "message_start", message: { ...message, content: [] } },
    ...content.flatMap(blockEvents),
    { type: "message_delta", delta: ending, usage },
    { type: "message_stop" },
  ];
  response.writeHead(200, { "content-type": "text/event-stream", ...reply.headers });
  response.end(
    events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(""),
  );
}

/** Start `claude` with `env` and a throwaway home. A script that throws or returns nothing gives HTTP 500. */
export async function startClaudeModel(
  script: (request, index: number) => ClaudeReply | Promise<ClaudeReply>,
) {
  const requests = [];

  async function handle(incoming, response) {
    const raw = await buffer(incoming);
    const [path] = incoming.url.split("?");
    if (path === "/v1/messages/count_tokens") {
      return sendJson(response, 200, { input_tokens: raw.length >> 2 });
    }
    if (path !== "/v1/messages") return refuse(response, [404, "not_found_error", path]);
    const request = describe(raw, incoming, response);
    if (!isMainLoop(request)) return answer(response, request, { json: { title: "Scripted" } });

    const reply = await script(request, requests.push(request) - 1);
    if (!reply) throw new Error("no reply for this request");
    if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
    if (reply.error) refuse(response, REFUSALS[reply.error], reply.headers);
    else if (!reply.hang) answer(response, request, reply);
  }

  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error) =>
      refuse(response, [500, "api_error", `Script failed: ${error}`]),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy-key",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
      CLAUDE_CODE_MAX_RETRIES: "0",
      // `claude -p` otherwise goes on without a server that takes over two seconds to start.
      CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "120000",
      NO_PROXY: "127.0.0.1",
    },
    requests,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
