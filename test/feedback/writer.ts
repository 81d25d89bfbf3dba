// One of several processes that write remarks at once.
import { appendFileSync } from "node:fs";
import { editRemarkFile } from "../../src/feedback/file.ts";
import { recordRemark } from "../../src/feedback/record.ts";
import { listTopics } from "../../src/feedback/topics.ts";
import { findHome } from "../../src/store/home.ts";
import { line } from "./remarks.ts";

const home = findHome();
const writer = process.argv[2];
for (let index = 0; index < 50; index++) {
  // Something has always just expired, so the file is rewritten all the time.
  await editRemarkFile(home, () =>
    appendFileSync(home.feedback, line(`expired ${writer} ${index}`, 91)),
  );
  if (index % 2) await listTopics(home);
  const { count } = await recordRemark(home, { topic: "shared", remark: `${writer}/${index}` });
  console.log(count);
}
