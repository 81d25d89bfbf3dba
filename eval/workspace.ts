import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { ReviewRequest } from "../src/api/request.ts";
import { type Case, copyLayer } from "./case.ts";

export interface Workspace {
  /** The arguments that name the subject as it stands. */
  subject: () => ReviewRequest;
  applyFix: () => void;
}

/** A repository with the case's change uncommitted. No name in it tells which case it is, or of what kind. */
export function createWorkspace(sample: Case, parent: string): Workspace {
  const root = mkdtempSync(join(parent, "app-"));
  // The user's hooks, signing and ignore rules have no business here.
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"))),
    GIT_CONFIG_NOSYSTEM: "1",
    GIT_CONFIG_GLOBAL: join(parent, "absent"),
  };
  const git = (...args: string[]) => execFileSync("git", args, { cwd: root, env, stdio: "pipe" });
  copyLayer(sample, "base", root);
  if (sample.subject !== "content") {
    git("init", "-q", "-b", "main");
    git("add", "-A", "-f");
    git(
      "-c",
      "user.name=dev",
      "-c",
      "user.email=dev@example.com",
      "commit",
      "-q",
      "--allow-empty",
      "-m",
      "Start",
    );
  }
  copyLayer(sample, "submitted", root);
  return {
    subject: () =>
      sample.subject === "content"
        ? { content: readFileSync(join(root, "plan.md"), "utf8") }
        : {
            target: { scope: "uncommitted", root },
            ...(sample.subject === "project" && { project_path: root }),
          },
    applyFix: () => copyLayer(sample, "fixed", root),
  };
}
