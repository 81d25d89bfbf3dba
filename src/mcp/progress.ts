import type { ServerContext } from "@modelcontextprotocol/server";

const HEARTBEAT_MS = 5000;

export interface Progress {
  say: (message: string) => void;
  stop: () => void;
}

/** Keeps repeating the latest message, since some clients drop a call that goes quiet. */
export function startHeartbeat({ mcpReq }: ServerContext): Progress {
  const progressToken = mcpReq._meta?.progressToken;
  const startedAt = Date.now();
  let isWanted = progressToken !== undefined;
  let latest = "reading the subject";
  let count = 0;
  function send(): void {
    if (!isWanted) return;
    count += 1;
    const seconds = Math.round((Date.now() - startedAt) / 1000);
    const params = { progressToken, progress: count, message: `${latest} (${seconds} s)` };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {
      isWanted = false;
    });
  }
  const heartbeat = setInterval(send, HEARTBEAT_MS);
  return {
    say(message) {
      latest = message;
      send();
    },
    stop() {
      isWanted = false;
      clearInterval(heartbeat);
    },
  };
}
