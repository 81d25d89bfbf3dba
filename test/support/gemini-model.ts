// A scripted Gemini API on loopback, so that the real `gemini` program runs offline and without an account.
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { writeFiles } from "./sandbox.ts";
import { sendJson } from "./send-json.ts";

/** One answer of the model. Set one of `text`, `tool`, `json`, `error` and `hang`. */
export interface GeminiReply {
  /** With `tool`, this is said ahead of the call. */
  text?: string;
  tool?: string;
  input?: object;
  /** Goes out as text: this program has no structured output. */
  json?: unknown;
  error?: keyof typeof REFUSALS;
  hang?: boolean;
  delayMs?: number;
  finishReason?: string | null;
  /** By the API's names, such as `promptTokenCount`. */
  usage?: Record<string, number>;
}

const dailyQuota = {
  "@type": "type.googleapis.com/google.rpc.QuotaFailure",
  violations: [{ quotaId: "RequestsPerDay" }],
};
const REFUSALS = {
  quota: {
    code: 429,
    status: "RESOURCE_EXHAUSTED",
    message: "Scripted usage limit reached",
    details: [dailyQuota],
  },
  unauthorized: { code: 401, status: "UNAUTHENTICATED", message: "Scripted invalid API key" },
  overloaded: { code: 503, status: "UNAVAILABLE", message: "Scripted overload" },
  unknown_model: { code: 404, status: "NOT_FOUND", message: "Scripted model is not found" },
  context_length: {
    code: 400,
    status: "INVALID_ARGUMENT",
    message:
      "The input token count (1200000) exceeds the maximum number of tokens allowed (1048576).",
  },
};
/** Satisfies both the model router and the next-speaker check. */
const SIDE_ANSWER = {
  complexity_reasoning: "scripted",
  complexity_score: 90,
  reasoning: "scripted",
  model_choice: "pro",
  next_speaker: "user",
};
const OFFLINE_SETTINGS = {
  security: { auth: { selectedType: "gemini-api-key" } },
  privacy: { usageStatisticsEnabled: false },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, maxAttempts: 1 },
};

const partText = (part) => part.text ?? JSON.stringify(part.functionCall ?? part.functionResponse);
const textOf = (message) => (message?.parts ?? []).map(partText).join("\n");

function describe(raw, incoming, response) {
  const body = JSON.parse(raw.toString());
  const typed = body.contents
    .filter((message) => message.role === "user")
    .flatMap((message) => message.parts);
  const result = body.contents.at(-1).parts.findLast((part) => part.functionResponse)
    ?.functionResponse.response;
  return {
    body,
    bytes: raw.length,
    headers: incoming.headers,
    model: /models\/([^:]+)/.exec(incoming.url)?.[1],
    /** The newest user text, without the program's own context block. */
    prompt:
      typed.findLast((part) => part.text && !part.text.startsWith("<session_context>"))?.text ?? "",
    history: body.contents.map(textOf).join("\n"),
    system: textOf(body.systemInstruction),
    toolResult: result && {
      text: String(result.error ?? result.output),
      isError: "error" in result,
    },
    tools: (body.tools ?? [])
      .flatMap((group) => group.functionDeclarations ?? [])
      .map((tool) => tool.name),
    /** Settles when the answer ends or the program hangs up. */
    closed: new Promise((resolve) => response.once("close", resolve)),
  };
}

function generated(reply) {
  const parts = reply.tool
    ? [
        ...(reply.text ? [{ text: reply.text }] : []),
        { functionCall: { name: reply.tool, args: reply.input ?? {} } },
      ]
    : [{ text: reply.text ?? JSON.stringify(reply.json) }];
  const usage = { promptTokenCount: 100, candidatesTokenCount: 20, ...reply.usage };
  const { finishReason = "STOP" } = reply;
  return {
    candidates: [
      { index: 0, content: { role: "model", parts }, ...(finishReason && { finishReason }) },
    ],
    usageMetadata: {
      totalTokenCount: usage.promptTokenCount + usage.candidatesTokenCount,
      ...usage,
    },
  };
}

const refuse = (response, error) => sendJson(response, error.code, { error });

/** Call `configure(home)`, then start `gemini` with `env`. A script that throws or returns nothing gives HTTP 400. */
export async function startGeminiModel(
  script: (request, index: number) => GeminiReply | Promise<GeminiReply>,
) {
  const requests = [];

  async function handle(incoming, response) {
    const raw = await buffer(incoming);
    const method = /:(\w+)/.exec(incoming.url)?.[1];
    if (method === "countTokens") return sendJson(response, 200, { totalTokens: raw.length >> 2 });
    if (method === "generateContent") {
      return sendJson(response, 200, generated({ json: SIDE_ANSWER }));
    }
    if (method !== "streamGenerateContent") {
      return refuse(response, { code: 404, message: incoming.url });
    }

    const request = describe(raw, incoming, response);
    const reply = await script(request, requests.push(request) - 1);
    if (!reply) throw new Error("no reply for this request");
    if (reply.delayMs) await sleep(reply.delayMs, undefined, { ref: false });
    if (reply.error) return refuse(response, REFUSALS[reply.error]);
    if (reply.hang) return;
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(`data: ${JSON.stringify(generated(reply))}\n\n`);
  }

  const server = createServer((incoming, response) => {
    handle(incoming, response).catch((error) =>
      refuse(response, { code: 400, message: `Script failed: ${error}` }),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: "dummy-key", NO_PROXY: "127.0.0.1" },
    requests,
    /** Usage statistics have no variable: only the settings file turns them off. */
    configure: (home, settings = {}) =>
      writeFiles(home, { ".gemini/settings.json": { ...OFFLINE_SETTINGS, ...settings } }),
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}
