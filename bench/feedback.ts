// Tool calls on the built server with 10,000 remarks, beside the start of a bare node.
import { formatLine } from "../src/feedback/lines.ts";
import { withSandbox, writeFiles } from "../test/support/sandbox.ts";
import { bareStart, type Figure, medians, ratio, succeeded, timed, userNode } from "./measure.ts";
import { remarksFile } from "./remarks.ts";
import { serverOn } from "./rig.ts";

const REMARKS = 10_000;
const RUNS = 11;

const CALLS = {
  "a remark on a known topic": ["clonst_feedback", { remark: "Again", topic: "review-again" }],
  "a remark on a new topic": [
    "clonst_feedback",
    { remark: "Fussy", topic: "fussy review", description: "About trifles" },
  ],
  list: ["clonst_topics", { action: "list" }],
  search: ["clonst_topics", { action: "search", query: "reviewr severe 严格" }],
  describe: [
    "clonst_topics",
    { action: "describe", topic: "review-again", description: "Said again" },
  ],
} as const;

const line = (topic: string, at: Date): string =>
  formatLine({ type: "remark", at: at.toISOString(), topic, remark: "Once" });

export default (): Promise<Figure[]> =>
  withSandbox(async (sandbox) => {
    // Each call also has an expired remark to take out, so it rewrites the whole file.
    const stored =
      line("old", new Date(0)) + line("review-again", new Date()) + remarksFile(REMARKS, 500);
    const { call } = await serverOn(sandbox);
    const figures: Figure[] = [];
    for (const [name, [tool, args]] of Object.entries(CALLS)) {
      const oneCall = (): Promise<number> => {
        writeFiles(sandbox.clonstHome, { "feedback.jsonl": stored });
        return timed(async () => {
          if (succeeded(await call(tool, args)).total === 0) {
            throw new Error(`${name} found no topic`);
          }
        });
      };
      const [value, start] = await medians(RUNS, oneCall, () => bareStart(userNode, sandbox.env));
      figures.push(ratio(`10,000 remarks: ${name}`, value, start, "start of a bare node", 3));
    }
    return figures;
  });
