// `clonst check` on an approved change, with 3,000 past reviews of the same files and with 30.

import { cpSync } from "node:fs";
import { join } from "node:path";
import { localReviewer } from "../test/approvals/local.ts";
import { withSandbox } from "../test/support/sandbox.ts";
import { medians, ratio, timed } from "./measure.ts";
import { copyReview } from "./past-reviews.ts";

const filesWith = (text: string) =>
  Object.fromEntries(Array.from({ length: 5 }, (_, at) => [`src/${at}.js`, `${text} ${at};\n`]));

async function measure(sandbox) {
  sandbox.commit(filesWith("old"));
  sandbox.write(filesWith("new"));
  const { clonst, review } = localReviewer(sandbox);
  const approved = review();
  const checks = [3000, 30].map((count) => {
    const CLONST_HOME = join(sandbox.home, `with-${count}`);
    cpSync(sandbox.clonstHome, CLONST_HOME, { recursive: true });
    copyReview(approved, CLONST_HOME, count - 1);
    return () =>
      timed(() => {
        const { status, stdout } = clonst(["check"], { env: { ...sandbox.env, CLONST_HOME } });
        if (status !== 0) throw new Error(`The check failed: ${stdout}`);
      });
  });
  const rebuild = await checks[0]();
  const [many, few] = await medians(11, ...checks);
  return [
    ratio("3,000 past reviews: clonst check", many, few, "with 30", 1.5),
    ratio("3,000 past reviews: clonst check, once, with no index", rebuild, few, "with 30", null),
  ];
}

export default () => withSandbox(measure);
