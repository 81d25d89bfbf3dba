// The fetch over https, against a server on loopback that asks git for a password.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:https";
import { join } from "node:path";
import test from "node:test";
import { makeCertificate } from "../support/certificate.ts";
import { TOKEN } from "../support/github/server.ts";
import { writeFiles } from "../support/sandbox.ts";
import { pullRig, skip } from "./rig.ts";

/** Sends the fetch of `acme/shop` to `respond`, and gives the environment that trusts it. */
async function serveGit(sandbox, respond) {
  const server = createServer(makeCertificate(sandbox.home), respond);
  await once(server.listen(0, "127.0.0.1"), "listening");
  sandbox.defer(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  const url = `https://127.0.0.1:${server.address().port}/`;
  writeFiles(sandbox.home, {
    ".gitconfig": `[url "${url}"]\n\tinsteadOf = https://github.com/\n[credential]\n\thelper = store\n`,
  });
  return { GIT_SSL_CAINFO: join(sandbox.home, "cert.pem"), GH_ENTERPRISE_TOKEN: TOKEN };
}

test("git gets its password from gh, and it is neither stored nor shown", { skip }, async (t) => {
  const { sandbox, clonst } = await pullRig(t);
  const logins = [];
  const env = await serveGit(sandbox, ({ headers }, response) => {
    if (headers.authorization) logins.push(atob(headers.authorization.replace("Basic ", "")));
    response.writeHead(headers.authorization ? 403 : 401, { "www-authenticate": "Basic" }).end();
  });
  const { code, all } = await clonst(["review", "--pr", "12"], { env });
  assert.deepEqual([code, logins], [3, [`x-access-token:${TOKEN}`]]);
  assert.match(all, /Git could not fetch the pull request.*403/);
  assert.ok(!all.includes(TOKEN) && !existsSync(join(sandbox.home, ".git-credentials")));
});

test("Ctrl-C ends a fetch that hangs, and the next try works", { skip }, async (t) => {
  const { sandbox, clonst, review } = await pullRig(t);
  const settings = readFileSync(join(sandbox.home, ".gitconfig"));
  const env = await serveGit(sandbox, () => running.child.kill("SIGINT"));
  const running = clonst(["review", "--pr", "12"], { env });
  assert.match((await running).all, /still being fetched/);
  writeFiles(sandbox.home, { ".gitconfig": settings });
  assert.ok((await review()).consensus);
});
