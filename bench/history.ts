// A home with 10,000 past reviews, beside one with none.
import { randomUUID } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { withSandbox } from "../test/support/sandbox.ts";
import { launch } from "./launch.ts";
import { medians, ratio, succeeded, timed, userNode } from "./measure.ts";
import { endlessReviewer, reviewOn, serverOn } from "./rig.ts";

const PAST_REVIEWS = 10_000;

function fill(home: string, { thread_id, report_id, session_log, report_path }): void {
  const [journal, report] = [readFileSync(session_log, "utf8"), readFileSync(report_path)];
  mkdirSync(join(home, "reports"), { recursive: true });
  for (let count = 0; count < PAST_REVIEWS; count++) {
    const id = randomUUID();
    const reportId = report_id.slice(0, -8) + id.slice(-8);
    mkdirSync(join(home, "logs", "raw", id), { recursive: true });
    writeFileSync(
      join(home, "logs", `${id}.jsonl`),
      journal.replaceAll(thread_id, id).replace(report_id, reportId),
    );
    writeFileSync(join(home, "reports", `${reportId}.md`), report);
  }
}

export default () =>
  withSandbox(async (sandbox) => {
    await endlessReviewer(sandbox);
    sandbox.commit();
    const homes = [join(sandbox.home, "crowded"), sandbox.clonstHome];
    const servers = await Promise.all(
      homes.map((CLONST_HOME) => serverOn(sandbox, { CLONST_HOME })),
    );
    fill(homes[0], succeeded(await servers[1].review({ content: "APPROVE_ME" })));
    const rebuild = await timed(async () => succeeded(await servers[0].status()));
    const compare = async (
      name: string,
      times: number,
      runs: number,
      measure: (side: number) => Promise<number>,
    ) => {
      const [crowded, empty] = await medians(
        runs,
        () => measure(0),
        () => measure(1),
      );
      return ratio(`10,000 past reviews: ${name}`, crowded, empty, "with none", times);
    };
    const reviews = homes.map((clonstHome, side) =>
      reviewOn(sandbox, servers[side].review, { folder: `side-${side}`, clonstHome }),
    );
    const statusOf = (side: number, args: object) =>
      timed(async () => succeeded(await servers[side].status(args)));
    return [
      await compare(
        "start-up",
        1.2,
        15,
        async (side) =>
          (await launch(userNode, { ...sandbox.env, CLONST_HOME: homes[side] })).listed,
      ),
      await compare("a round", 1.2, 11, async (side) => (await reviews[side].round()).total),
      await compare("clonst_status of one", 3, 21, (side) =>
        statusOf(side, { thread_id: reviews[side].threadId() }),
      ),
      await compare("clonst_status, the list", 3, 21, (side) => statusOf(side, {})),
      {
        name: "10,000 past reviews: the list, once, after its index was deleted",
        value: rebuild,
        unit: "ms",
        baseline: null,
        baselineName: "",
        limit: null,
      },
    ];
  });
