import type { ServerContext } from "@modelcontextprotocol/server";

const HEARTBEAT_MS = 5000;

export interface Progress {
  say: (message: string) => void;
  stop: () => void;
}

/** Repeats the latest message while the call lasts, since some clients drop a call that goes quiet. */
export function startProgress({ mcpReq }: ServerContext): Progress {
  const progressToken = mcpReq._meta?.progressToken;
  const startedAt = Date.now();
  let [count, latest, live] = [0, "reading the subject", progressToken !== undefined];
  const send = (): void => {
    if (!live) return;
    const message = `${latest} (${Math.round((Date.now() - startedAt) / 1000)} s)`;
    mcpReq
      .notify({
        method: "notifications/progress",
        params: { progressToken, progress: ++count, message },
      })
      .catch(() => {
        live = false;
      });
  };
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  return {
    say(message) {
      latest = message;
      send();
    },
    stop() {
      live = false;
      clearInterval(heartbeat);
    },
  };
}
