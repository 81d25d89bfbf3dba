// Three real programs at once, where each scripted model takes 5 s.
import { approval } from "../test/support/answers.ts";
import { panelRig } from "../test/support/panel.ts";
import { withSandbox } from "../test/support/sandbox.ts";
import { medians, ratio, succeeded, timed } from "./measure.ts";

const slow = () => ({ json: approval(), delayMs: 5000 });
const PANEL = ["codex", "claude", "gemini"];

export default () =>
  withSandbox(async ({ defer }) => {
    const { review } = await panelRig(
      { after: defer },
      { codex: slow, claude: slow, gemini: slow },
    );
    const round = (reviewers: string[]) => () =>
      timed(async () => {
        const result = succeeded(await review({ content: "A plan.", reviewers }));
        if (!result.consensus) throw new Error(JSON.stringify(result));
      });
    const [together, ...alone] = await medians(
      3,
      round(PANEL),
      ...PANEL.map((name) => round([name])),
    );
    const slowest = Math.max(...alone);
    return [
      ratio(
        "A panel of three, 5 s models",
        together,
        slowest,
        `its slowest member, ${PANEL[alone.indexOf(slowest)]}`,
        1.3,
      ),
    ];
  });
