// Google's login services on loopback, so that the real Gemini CLI runs with a dummy Google login.
// Their addresses are fixed, so this is a proxy that answers every request itself and forwards none.

import { once } from "node:events";
import { createServer as createProxy, type ServerResponse } from "node:http";
import { createServer } from "node:https";
import { join } from "node:path";
import { makeCertificate } from "./certificate.ts";
import { writeFiles } from "./sandbox.ts";
import { sendJson } from "./send-json.ts";

const HOUR_MS = 3_600_000;

/** What each path answers for a personal account, which Google knows but no longer serves. */
const PERSONAL_ACCOUNT = {
  "/token": { access_token: "dummy", expires_in: 3600 },
  "/tokeninfo": { expires_in: 3600, scope: "openid" },
  "/oauth2/v2/userinfo": { email: "user@example.com" },
  "/v1internal:loadCodeAssist": {
    ineligibleTiers: [
      {
        tierId: "free-tier",
        reasonCode: "UNSUPPORTED_CLIENT",
        reasonMessage: "This client is no longer supported for Gemini Code Assist for individuals.",
      },
    ],
    allowedTiers: [{ id: "standard-tier", isDefault: true }],
  },
  "/v1internal:onboardUser": { done: true },
};

interface Login {
  /** The access token must be renewed first. */
  expired?: boolean;
  /** Answers in Google's place, by path. */
  pages?: Record<string, (response: ServerResponse) => void>;
  /** Any but 200 refuses the connection. */
  proxyStatus?: number;
}

/** Signs the sandbox's user in. Start Gemini CLI with `env`. */
export async function startGoogleBackend(sandbox, login: Login = {}) {
  const paths: string[] = [];
  const google = createServer(
    makeCertificate(sandbox.home, "DNS:*.googleapis.com"),
    (incoming, response) => {
      paths.push(incoming.url);
      const scripted = login.pages?.[incoming.url];
      const page = PERSONAL_ACCOUNT[incoming.url];
      if (scripted) scripted(response);
      else sendJson(response, page ? 200 : 404, page ?? {});
    },
  );
  const tunnels = new Set();
  const proxy = createProxy().on("connect", (_, socket) => {
    tunnels.add(socket);
    socket.on("error", () => socket.destroy());
    const { proxyStatus = 200 } = login;
    socket.write(`HTTP/1.1 ${proxyStatus} Scripted\r\n\r\n`);
    if (proxyStatus === 200) google.emit("connection", socket);
    else socket.end();
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");

  function goOffline() {
    for (const socket of tunnels) socket.destroy();
    return new Promise((resolve) => proxy.close(resolve));
  }
  sandbox.defer(goOffline);

  writeFiles(sandbox.home, {
    ".gemini/settings.json": {
      security: { auth: { selectedType: "oauth-personal" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
    ".gemini/oauth_creds.json": {
      access_token: "dummy",
      refresh_token: "mark-credential",
      expiry_date: Date.now() + (login.expired ? -HOUR_MS : HOUR_MS),
    },
  });
  return {
    /** The path of every request that has arrived. */
    paths,
    env: {
      HTTPS_PROXY: `http://user:mark-credential@127.0.0.1:${proxy.address().port}`,
      NODE_EXTRA_CA_CERTS: join(sandbox.home, "cert.pem"),
    },
    goOffline,
  };
}
