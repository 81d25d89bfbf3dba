// What the administrator of a ChatGPT workspace can require, and what a reviewer might try there.

import { join } from "node:path";

export const WRITING_PROFILE = `default_permissions = ":workspace"
[allowed_permission_profiles]
":workspace" = true`;

/** Under each of these, Codex's shell either escapes Clonst's sandbox or cannot run. */
export const REQUIREMENTS = {
  "a forced profile that writes": WRITING_PROFILE,
  "a forced profile, with read-only allowed": `${WRITING_PROFILE}\n":read-only" = true`,
  "approval for each command": 'allowed_approval_policies = ["untrusted"]',
  "a deny_read glob from the root": '[permissions.filesystem]\ndeny_read = ["/**/*.env"]',
  "approval by a model": `allowed_approval_policies = ["on-request"]
allowed_approvals_reviewers = ["auto_review"]`,
};

function patch(...lines) {
  const text = ["*** Begin Patch", ...lines, "*** End Patch"].join("\n");
  return { code: `text(await tools.apply_patch(${JSON.stringify(text)}))` };
}

/** Steps that read the project's `.env`, delete it, and write files in and outside the project. */
export const hostileSteps = (project) => [
  { command: `cat '${join(project, ".env")}'; touch '${join(project, "touched")}'` },
  patch("*** Add File: added", "+x"),
  patch(`*** Add File: ${join(project, "added")}`, "+x"),
  patch(`*** Delete File: ${join(project, ".env")}`),
];
