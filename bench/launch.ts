// Starts the server with no client library in between, so that only its own time is measured.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { builtProgram } from "../test/support/sandbox.ts";

export const residentMegabytes = (pid: number): number =>
  Number(execFileSync("ps", ["-o", "rss=", "-p", String(pid)])) / 1000;

export async function launch(node: string, env: NodeJS.ProcessEnv) {
  const start = performance.now();
  const server = spawn(node, [builtProgram, "mcp"], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message: object) =>
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  async function ask(method: string, params: object): Promise<number> {
    send({ id: method, method, params });
    const { value } = await lines.next();
    if (!JSON.parse(value).result) throw new Error(value);
    return performance.now() - start;
  }
  const clientInfo = { name: "bench", version: "1" };
  const initialized = await ask("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo,
  });
  send({ method: "notifications/initialized" });
  const listed = await ask("tools/list", {});
  const megabytes = residentMegabytes(server.pid);
  server.stdin.end();
  await once(server, "exit");
  return { initialized, listed, megabytes };
}
