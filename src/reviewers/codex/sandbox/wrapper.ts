// A script named `codex` may add options such as `--yolo`.
// They outrank Clonst's in `codex exec`, and a trial with `codex sandbox` does not show them.

import { join } from "node:path";
import * as z from "zod";
import { cached } from "../cache.ts";
import { sandboxOverridden } from "../errors.ts";
import { PROFILE } from "../options.ts";
import type { Codex } from "../release.ts";
import { scratchFolder } from "../run-codex.ts";
import { dryStart } from "./dry-start.ts";

const BUILT_IN_MODES = ["danger-full-access", "workspace-write", "read-only"];

/** `unknown`: an administrator's requirements hide what the script does. */
const effectSchema = z.enum(["none", "opens reads", "unknown"]);
type ScriptEffect = z.infer<typeof effectSchema>;

async function findEffect(codex: Codex): Promise<ScriptEffect> {
  // The header calls a profile that writes "custom". A built-in mode there is the script's doing.
  const unused = join(scratchFolder(codex.home), "..", "unused");
  const { sandbox, approval, overruled } = await dryStart(codex, {
    default_permissions: PROFILE,
    [`permissions.${PROFILE}.filesystem`]: { ":minimal": "read", [unused]: "write" },
  });
  if (overruled !== null) return "unknown";
  const letsWrite = (option: string): Error =>
    sandboxOverridden(
      `The script ${codex.install.program} starts Codex with ${option}, which would let the reviewer write.`,
    );
  if (approval !== null && approval !== "never") throw letsWrite(`approval ${approval}`);
  if (sandbox === null || !BUILT_IN_MODES.includes(sandbox)) return "none";
  if (sandbox === "read-only") return "opens reads";
  throw letsWrite(sandbox);
}

/** What a script does to the sandbox. Throws where it would let the reviewer write. */
export async function scriptEffect(codex: Codex): Promise<ScriptEffect> {
  if (!codex.install.isWrapper) return "none";
  const entry = { home: codex.home, name: "wrapper", key: codex.stamp, schema: effectSchema };
  return cached(entry, () => findEffect(codex));
}
