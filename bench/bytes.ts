// What three rounds on 6 files and 606 lines cost the author and the model.
import { withSandbox } from "../test/support/sandbox.ts";
import { scriptCodex } from "../test/support/server.ts";
import { sourceFiles, terseAnswers, threeRounds } from "../test/support/workload.ts";
import { succeeded } from "./measure.ts";
import { serverOn } from "./rig.ts";

export default () =>
  withSandbox(async (sandbox) => {
    const model = await scriptCodex(sandbox, terseAnswers());
    const { review } = await serverOn(sandbox);
    const { written, read } = await threeRounds(sandbox, async (call) =>
      succeeded(await review(call)),
    );
    const sent = model.requests.reduce((sum, { bytes }) => sum + bytes, 0);
    const thrice = 3 * Buffer.byteLength(Object.values(sourceFiles()).join(""));
    const figure = (name, value, limit, baseline, baselineName) => ({
      name: `Three rounds: ${name}`,
      value,
      unit: "bytes",
      limit,
      baseline,
      baselineName,
    });
    return [
      figure("the author writes", written, 1000, thrice, "the subject, three times"),
      figure("the author reads", read, 4500, null, ""),
      figure("sent to the model", sent, 160_000, thrice, "the subject, three times"),
    ];
  });
