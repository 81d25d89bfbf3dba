// A stand-in for GitHub on a Unix socket, which the real `gh` is pointed at.
// Git reaches the same repository as a local bare one.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { writeFiles } from "../sandbox.ts";
import { sendJson } from "../send-json.ts";
import { checkReply, checkRequest, wholeReply } from "./description.ts";
import { Refusal, routesOf } from "./routes.ts";

export const TOKEN = "dummy-token-for-tests";

function matchRoute(routes, method, path) {
  for (const route of Object.keys(routes)) {
    const pattern = new RegExp(`^${route.replaceAll(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`);
    const match = pattern.exec(`${method} ${path}`);
    if (match) return { route, names: match.groups ?? {} };
  }
  throw new Error(`Unexpected request: ${method} ${path}`);
}

function pageOf(items, url) {
  const size = Math.min(Number(url.searchParams.get("per_page") ?? 30), 100);
  const page = Number(url.searchParams.get("page") ?? 1);
  const next = new URL(url);
  next.searchParams.set("page", String(page + 1));
  const headers = items.length > page * size ? { link: `<${next}>; rel="next"` } : {};
  return { headers, fields: items.slice((page - 1) * size, page * size) };
}

/**
 * Serves `acme/shop`. Where `intercept` returns `{ status, body, headers }`, that is the reply.
 * With `afterEffect`, the request is carried out all the same.
 */
export async function startGitHub(sandbox, { host = "github.com" } = {}) {
  const bare = join(sandbox.home, "server", "acme", "shop.git");
  sandbox.gitIn(sandbox.home, "init", "-q", "--bare", "-b", "main", bare);
  const state = {
    bare,
    url: `https://${host}/acme/shop`,
    login: "reviewer",
    pulls: [],
    lineComments: [],
    comments: [],
    reviews: [],
    refusedLines: [],
    requests: [],
    lastId: 1000,
    intercept: (_request): any => null,
  };
  const routes = routesOf(state, (...args) => sandbox.gitIn(bare, ...args));
  const isEnterprise = host !== "github.com";

  function serve({ method, path, url, body }) {
    if (path === "/graphql") {
      return { status: 200, body: { data: { viewer: { login: state.login } } } };
    }
    const { route, names } = matchRoute(routes, method, path);
    checkRequest(route, url.searchParams, body);
    if (names.owner && `${names.owner}/${names.repo}`.toLowerCase() !== "acme/shop") {
      if (route.endsWith("/pulls")) return { status: 200, body: [] };
      throw new Refusal(404, "Not Found");
    }
    const result = routes[route](names, url.searchParams, body);
    const { fields, headers } = Array.isArray(result)
      ? pageOf(result, url)
      : { fields: result, headers: {} };
    const status = method === "POST" && route.endsWith("/comments") ? 201 : 200;
    const reply = wholeReply(route, status, fields);
    checkReply(route, status, reply);
    return { status, headers, body: reply };
  }

  async function answer(incoming) {
    const url = new URL(incoming.url, `https://${incoming.headers.host}`);
    assert.equal(url.host, isEnterprise ? host : "api.github.com");
    const path = isEnterprise ? url.pathname.replace(/^\/api(\/v3)?/, "") : url.pathname;
    const raw = await text(incoming);
    const request = { method: incoming.method, path, url, body: raw ? JSON.parse(raw) : undefined };
    state.requests.push(request);
    if (incoming.headers.authorization !== `token ${TOKEN}`) {
      throw new Refusal(401, "Bad credentials");
    }
    const replaced = state.intercept(request);
    if (replaced?.afterEffect) serve(request);
    return replaced ?? serve(request);
  }

  const faults = [];
  function replyToError(error) {
    if (!(error instanceof Refusal)) faults.push(error);
    return { status: error.status ?? 500, body: { message: error.message, errors: error.errors } };
  }
  const server = createServer(async (incoming, response) => {
    const { status, headers, body } = await answer(incoming).catch(replyToError);
    sendJson(response, status, body, headers);
  });
  const socket = join(sandbox.home, "github.sock");
  await once(server.listen(socket), "listening");
  sandbox.defer(async () => {
    await new Promise((resolve) => server.close(resolve).closeAllConnections());
    assert.deepEqual(faults, []);
  });

  writeFiles(sandbox.home, {
    "gh/config.yml": `version: "1"\nhttp_unix_socket: ${socket}\n`,
    ".gitconfig": `[url "${join(sandbox.home, "server")}/"]\n\tinsteadOf = https://${host}/\n\tinsteadOf = git@${host}:\n`,
  });
  sandbox.env.GH_CONFIG_DIR = join(sandbox.home, "gh");
  if (isEnterprise) {
    writeFiles(sandbox.home, {
      "gh/hosts.yml": `${host}:\n  user: reviewer\n  oauth_token: ${TOKEN}\n`,
    });
  } else {
    sandbox.env.GH_TOKEN = TOKEN;
  }
  return state;
}
