// ChatGPT's backend on loopback, so that the real Codex runs with a dummy ChatGPT login.
// Requests for the model are passed on to the scripted model of codex-model.ts. Needs `openssl`.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import * as zlib from "node:zlib";
import { WebSocketServer } from "ws";
import { makeCertificate } from "./certificate.ts";
import { startCodexModel } from "./codex-model.ts";
import { writeFiles } from "./sandbox.ts";
import { sendJson } from "./send-json.ts";

export interface Workspace {
  /** The `requirements.toml` that the workspace's administrator pushes. */
  requirements?: string;
  /** The `config.toml` that the administrator pushes. */
  config?: string;
  /** False makes Codex fall back to HTTP, which alone passes on a step's `headers`. */
  websocket?: boolean;
}

const ACCOUNT = "dummy-account";

/** Codex reads the plan from the token, and checks no signature. */
function loginFor(plan) {
  const encode = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
  const claims = {
    email: "user@example.com",
    exp: Math.floor(Date.now() / 1000) + 7 * 86_400,
    "https://api.openai.com/auth": {
      chatgpt_plan_type: plan,
      chatgpt_account_id: ACCOUNT,
      chatgpt_user_id: "dummy-user",
    },
  };
  const token = `${encode({ alg: "none" })}.${encode(claims)}.${encode("unsigned")}`;
  return {
    auth_mode: "chatgpt",
    tokens: { id_token: token, access_token: token, refresh_token: "dummy", account_id: ACCOUNT },
    last_refresh: new Date().toISOString(),
  };
}

/** What Codex asks about the account before a turn. Undefined for any other path. */
function accountPage(path, plan, workspace: Workspace) {
  if (path === "/backend-api/wham/accounts/check") {
    const account = {
      id: ACCOUNT,
      plan_type: plan,
      workspace_backend_origin: "NO_CONSTRAINT",
      account_routing_override: "NO_CONSTRAINT",
    };
    return { accounts: [account], account_ordering: [ACCOUNT], default_account_id: ACCOUNT };
  }
  if (path !== "/backend-api/wham/config/bundle") return undefined;
  const pushed = (contents) => ({
    enterprise_managed: contents ? [{ id: "dummy", name: "company", contents }] : [],
  });
  return {
    requirements_toml: pushed(workspace.requirements),
    config_toml: pushed(workspace.config),
  };
}

/** The signal lets a step that hangs see Codex hang up. */
function askModel(model, body, signal) {
  return fetch(`${model.url}/responses`, { method: "POST", body: JSON.stringify(body), signal });
}

function signalOnClose(connection) {
  const controller = new AbortController();
  connection.once("close", () => controller.abort());
  return controller.signal;
}

async function relayHttp(model, incoming, response) {
  const raw = await buffer(incoming);
  const isPacked = incoming.headers["content-encoding"] === "zstd";
  const body = JSON.parse(String(isPacked ? zlib.zstdDecompressSync(raw) : raw));
  const answer = await askModel(model, body, signalOnClose(response));
  response.writeHead(answer.status, Object.fromEntries(answer.headers));
  await pipeline(answer.body, response);
}

async function* eventsFor(model, body, signal) {
  // Codex warms its connection up with a request that wants no answer.
  if (body.generate === false) {
    yield { type: "response.completed", response: { id: "warm-up" } };
    return;
  }
  const answer = await askModel(model, body, signal);
  if (!answer.ok) {
    yield { type: "error", status: answer.status, ...(await answer.json()) };
    return;
  }
  for await (const line of createInterface({ input: Readable.fromWeb(answer.body) })) {
    if (line.startsWith("data: ")) yield JSON.parse(line.slice("data: ".length));
  }
}

/** On a websocket Codex sends only what is new. The script gets the whole input, as over HTTP. */
function relayWebsocket(model, socket) {
  const signal = signalOnClose(socket);
  let input = [];
  async function relay(body) {
    input = body.previous_response_id ? [...input, ...body.input] : body.input;
    for await (const event of eventsFor(model, { ...body, input }, signal)) {
      if (event.item) input.push(event.item);
      socket.send(JSON.stringify(event));
    }
  }
  socket.on("error", () => socket.terminate());
  socket.on("message", (data) => relay(JSON.parse(data)).catch(() => socket.terminate()));
}

/** Call `configure`, then start Codex with `env`. Changes to `workspace` apply to later requests. */
export async function startChatGptBackend(script, workspace: Workspace = {}) {
  // Codex fetches an administrator's settings only on a company's plan.
  const plan = "requirements" in workspace || "config" in workspace ? "enterprise" : "plus";
  const folder = mkdtempSync(join(tmpdir(), "chatgpt-backend-"));
  const model = await startCodexModel(script);
  const paths: string[] = [];
  // Codex wants HTTPS for a ChatGPT login.
  const server = createServer(makeCertificate(folder), (incoming, response) => {
    paths.push(incoming.url);
    if (incoming.method === "POST" && incoming.url === "/backend-api/codex/responses") {
      relayHttp(model, incoming, response).catch(() => response.destroy());
      return;
    }
    const page = accountPage(incoming.url, plan, workspace);
    sendJson(response, page ? 200 : 404, page ?? {});
  });
  const websockets = new WebSocketServer({
    server,
    verifyClient: (_, accept) => accept(workspace.websocket !== false, 426),
  });
  websockets.on("connection", (socket) => relayWebsocket(model, socket));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `https://127.0.0.1:${server.address().port}`;

  function goOffline() {
    for (const socket of websockets.clients) socket.terminate();
    return new Promise((resolve) => server.close(resolve).closeAllConnections());
  }

  return {
    url,
    requests: model.requests,
    /** The path of every HTTP request that has arrived. */
    paths,
    env: {
      CODEX_CA_CERTIFICATE: join(folder, "cert.pem"),
      CODEX_REFRESH_TOKEN_URL_OVERRIDE: `${url}/oauth/token`,
    },
    /** Writes the login, and a `config.toml` that points Codex's own provider here. */
    configure(codexHome: string, extraToml = "") {
      const lines = [
        `chatgpt_base_url = "${url}/backend-api/"`,
        `openai_base_url = "${url}/backend-api/codex"`,
        // Each of these two would contact an outside host.
        "features.plugins = false",
        "analytics.enabled = false",
        extraToml,
      ];
      writeFiles(codexHome, {
        "config.toml": `${lines.join("\n")}\n`,
        "auth.json": loginFor(plan),
      });
    },
    goOffline,
    async close() {
      await Promise.all([goOffline(), model.close()]);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
