// The real Gemini CLI with a saved Google login. It prints the same words for several causes.

import assert from "node:assert/strict";
import test from "node:test";
import { startGoogleBackend } from "../support/google-backend.ts";
import { createSandbox, filesWith } from "../support/sandbox.ts";
import { sendJson } from "../support/send-json.ts";
import { startServer } from "../support/server.ts";

const drop = (response) => response.destroy();
const refuse = (error) => (response) => sendJson(response, 400, { error });

async function googleRig(t, login = {}) {
  const sandbox = createSandbox(t);
  sandbox.configure({ reviewers: ["gemini"] });
  const google = await startGoogleBackend(sandbox, login);
  return { sandbox, google, ...(await startServer(sandbox, { env: google.env })) };
}

test("a personal login is refused, the hint asks for a key, and no prompt is sent", async (t) => {
  const { review, google } = await googleRig(t);
  const { kind, message, hint } = await review({ content: "v1" });
  assert.equal(kind, "not_logged_in", message);
  assert.match(message, /personal Google login.*: This client is no longer supported/);
  assert.match(hint, /^(?!.*sign in).*GEMINI_API_KEY/);
  // The program checks the login once each time that it starts.
  assert.equal(google.paths.filter((path) => path === "/tokeninfo").length, 1);
  assert.doesNotMatch(google.paths.join(), /generateContent/i);
});

for (const expired of [false, true]) {
  test(`offline, a login with ${expired ? "an old" : "a fresh"} token is not called invalid`, async (t) => {
    const { review, google } = await googleRig(t, { expired });
    await google.goOffline();
    const { kind, message, hint } = await review({ content: "v1" });
    assert.equal(kind, "exec_failed", message);
    assert.match(message, /may be offline.*ECONNREFUSED/);
    assert.doesNotMatch(message, /authorization is required/);
    assert.match(hint, /network connection/);
  });
}

test("where the connection drops, the login is not called invalid", async (t) => {
  const { review, google } = await googleRig(t, { pages: { "/tokeninfo": drop } });
  const { kind, message, hint } = await review({ content: "v1" });
  assert.equal(kind, "exec_failed", message);
  assert.match(hint, /network connection/);
  // Within its one start, Gemini CLI tries twice more by itself.
  assert.deepEqual(google.paths, ["/tokeninfo", "/tokeninfo", "/tokeninfo"]);
});

const outage = (response) => sendJson(response, 503, { error: { message: "Scripted outage" } });

for (const [cause, login] of Object.entries({
  "a proxy that cannot reach Google": { proxyStatus: 502 },
  "an outage at Google": { pages: { "/tokeninfo": outage } },
})) {
  test(`${cause} is not taken for a lost login`, async (t) => {
    const { review } = await googleRig(t, login);
    const { kind, message, hint } = await review({ content: "v1" });
    assert.equal(kind, "exec_failed", message);
    assert.match(message, /could not check its saved login/);
    assert.match(hint, /network connection/);
  });
}

for (const [path, error] of [
  ["/token", "invalid_grant"],
  ["/tokeninfo", "invalid_token"],
]) {
  test(`a login refused with ${error} asks for a new one, after one request`, async (t) => {
    const login = { expired: path === "/token", pages: { [path]: refuse(error) } };
    const { review, google } = await googleRig(t, login);
    const { kind, message, hint } = await review({ content: "v1" });
    assert.equal(kind, "not_logged_in", message);
    assert.match(hint, /sign in/);
    assert.deepEqual(google.paths, [path]);
  });
}

test("no credential stays from the debug log of a failed start", async (t) => {
  const { review, sandbox } = await googleRig(t, { pages: { "/v1internal:loadCodeAssist": drop } });
  assert.equal((await review({ content: "v1" })).kind, "exec_failed");
  assert.deepEqual(filesWith("mark-credential", sandbox.clonstHome), []);
});
