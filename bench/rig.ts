import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { approval, objection } from "../test/support/answers.ts";
import { builtProgram } from "../test/support/sandbox.ts";
import { scriptCodex, startServer } from "../test/support/server.ts";
import { sourceFile, sourceFiles } from "../test/support/workload.ts";
import { succeeded, timed, userNode } from "./measure.ts";

export const serverOn = (sandbox, env = {}) =>
  startServer(sandbox, { command: [userNode, builtProgram, "mcp"], env });

/** An instant model that closes the open finding and raises a new one, so that the ledger grows with every round. */
export const endlessReviewer = (sandbox, onRequest = () => {}) =>
  scriptCodex(sandbox, ({ prompt }, index) => {
    onRequest();
    const open = /for each of (F\d+)/.exec(prompt)?.[1];
    return prompt.includes("APPROVE_ME")
      ? approval()
      : objection([`Fee ${index} is not rounded`], open ? { [open]: "resolved" } : {});
  });

export function latestTurnFolder(clonstHome: string, threadId: string): string {
  const raw = join(clonstHome, "logs", "raw", threadId);
  return join(
    raw,
    readdirSync(raw)
      .filter((name) => name.startsWith("turn-"))
      .toSorted()
      .at(-1),
  );
}

/** A review of 6 new files, with a one-line change before each later round. */
export function reviewOn(
  sandbox,
  review,
  { folder = "app", lines = 101, clonstHome = sandbox.clonstHome } = {},
) {
  const write = (files) =>
    sandbox.write(
      Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text])),
    );
  let [thread_id, count] = [undefined, 0];
  write(sourceFiles(lines));
  return {
    threadId: () => thread_id,
    /** The call's time, and that time less the life of the reviewer's process. */
    async round() {
      write({ "src/fees1.js": sourceFile(1, lines).replace("x * 7 +", `x * 7 + ${++count} +`) });
      const call = thread_id
        ? { thread_id }
        : { target: { scope: "uncommitted", paths: [folder] } };
      const total = await timed(async () => ({ thread_id } = succeeded(await review(call))));
      const { birthtimeMs, mtimeMs } = statSync(
        join(latestTurnFolder(clonstHome, thread_id), "process.jsonl"),
      );
      return { total, own: total - (mtimeMs - birthtimeMs) };
    },
  };
}
