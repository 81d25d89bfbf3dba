// What Clonst adds to a round, and how that grows. It reads the reviewer's command line from /proc, so it needs Linux.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { readProcessRecord, turnFiles } from "../src/reviewers/turn-files.ts";
import { withSandbox } from "../test/support/sandbox.ts";
import { type Figure, median, medians, ratio, timed } from "./measure.ts";
import { endlessReviewer, latestTurnFolder, reviewOn, serverOn } from "./rig.ts";

async function laterRound(sandbox): Promise<Figure[]> {
  let watch = () => {};
  await endlessReviewer(sandbox, () => watch());
  sandbox.commit();
  const { review } = await serverOn(sandbox);

  /** Runs the command of a twin review's second round again, so that both sessions grow alike. */
  async function byHand(name: string, program?: string) {
    const twin = reviewOn(sandbox, review, { folder: name });
    await twin.round();
    let folder: string, command: string[];
    watch = () => {
      folder = latestTurnFolder(sandbox.clonstHome, twin.threadId());
      command = readFileSync(
        join("/proc", String(readProcessRecord(folder).pid), "cmdline"),
        "utf8",
      )
        .split("\0")
        .slice(0, -1);
    };
    await twin.round();
    watch = () => {};
    const options = {
      env: sandbox.env,
      extendEnv: false,
      input: readFileSync(turnFiles(folder).prompt),
      cwd: command[command.indexOf("--cd") + 1],
    };
    return () => timed(() => execa(program ?? command[0], command.slice(1), options));
  }

  const baselines = [await byHand("typed", "codex"), await byHand("native")];
  const ours = reviewOn(sandbox, review);
  await ours.round();
  await ours.round();
  const [value, typed, native] = await medians(
    21,
    async () => (await ours.round()).total,
    ...baselines,
  );
  return [
    ratio("A later round, instant model", value, typed, "the same `codex exec` by hand", 1.1),
    ratio("The same round", value, native, "the same arguments to Codex's native binary", null),
  ];
}

async function growth(sandbox): Promise<Figure[]> {
  await endlessReviewer(sandbox);
  sandbox.commit();
  const { review } = await serverOn(sandbox);
  const twoRounds = (lines: number) => async (run: number) => {
    const sample = reviewOn(sandbox, review, { folder: `size-${lines}-${run}`, lines });
    return (await sample.round()).own + (await sample.round()).own;
  };
  const [small, large] = await medians(5, twoRounds(101), twoRounds(1010));

  const old = reviewOn(sandbox, review, { folder: "old" });
  for (let round = 1; round <= 35; round++) await old.round();
  const [early, late] = [[], []];
  // Rounds 36 to 44 of one review take turns with round 4 of nine others.
  for (let run = 0; run < 9; run++) {
    const young = reviewOn(sandbox, review, { folder: `young-${run}` });
    for (let round = 1; round <= 3; round++) await young.round();
    early.push((await young.round()).own);
    late.push((await old.round()).own);
  }
  return [
    ratio("Clonst's own time, two rounds on 6,060 lines", large, small, "on 606 lines", 10),
    ratio("Clonst's own time, round 40", median(late), median(early), "round 4", 1.5),
  ];
}

export default async () => [...(await withSandbox(laterRound)), ...(await withSandbox(growth))];
