import { readFileSync } from "node:fs";
import { recordRemark } from "../../src/feedback/record.ts";
import { listTopics } from "../../src/feedback/topics.ts";
import { homeAt } from "../../src/store/home.ts";
import { createSandbox, writeFiles } from "../support/sandbox.ts";

const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

export const line = (topic, days = 0, more = {}) =>
  `${JSON.stringify({ v: 1, type: "remark", at: daysAgo(days), topic, remark: `About ${topic}`, ...more })}\n`;

/** A throwaway home, whose `feedback.jsonl` holds `stored` where that is given. */
export function remarkHome(t, stored?) {
  const sandbox = createSandbox(t);
  const home = homeAt(sandbox.clonstHome);
  if (stored !== undefined) writeFiles(home.root, { "feedback.jsonl": stored });
  return {
    sandbox,
    home,
    say: (topic, remark = "Said so.", description?) =>
      recordRemark(home, { topic, remark, description }),
    bytes: () => readFileSync(home.feedback),
    counts: async () => {
      const { topics } = await listTopics(home, { limit: Infinity });
      return Object.fromEntries(topics.map(({ topic, count }) => [topic, count]));
    },
  };
}
