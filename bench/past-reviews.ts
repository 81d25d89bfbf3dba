// Fills a home with finished reviews of one repository, far quicker than running them.

import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "../src/text/hash.ts";
import { writeFiles } from "../test/support/sandbox.ts";

/** Copies a review of files `count` times into `home`. Each copy approves versions of its own. */
export function copyReview({ thread_id, session_log }, home: string, count: number): void {
  const journal = readFileSync(session_log, "utf8");
  const key = /"snapshot":\{"key":"(\w+)"/.exec(journal)[1];
  const blob = join(session_log, "..", "raw", thread_id, "blobs", key);
  const snapshot = JSON.parse(readFileSync(blob, "utf8"));
  for (let made = 0; made < count; made++) {
    const id = randomUUID();
    for (const file of snapshot.files) file.after.hash = sha256(id + file.path);
    const text = JSON.stringify(snapshot);
    writeFiles(join(home, "logs"), {
      [`${id}.jsonl`]: journal.replaceAll(thread_id, id).replaceAll(key, sha256(text)),
      [`raw/${id}/blobs/${sha256(text)}`]: text,
    });
  }
}
