import * as z from "zod";
import { sha256 } from "../../../text/hash.ts";
import { lastWords } from "../../common/cli.ts";
import { cached } from "../cache.ts";
import { guardRefused, overruledByWorkspace, sandboxAdvice, sandboxFailed } from "../errors.ts";
import { refusedOption } from "../options.ts";
import type { Codex } from "../release.ts";
import type { Overrides } from "../toml.ts";
import { dryStart } from "./dry-start.ts";

async function tryPermissions(codex: Codex, permissions: Overrides): Promise<true> {
  const { sandbox, approval, overruled, stderr } = await dryStart(codex, permissions);
  if (overruled !== null) throw overruledByWorkspace(overruled);
  const option = refusedOption(stderr);
  if (option !== null) throw guardRefused(option, codex.version);
  // Any other approval policy either stops commands, or lets a model approve a write.
  if (sandbox === "read-only" && approval === "never") return true;
  const problem =
    sandbox === null
      ? `does not start with Clonst's sandbox: ${lastWords(stderr)}`
      : `starts with the sandbox ${sandbox} and the approval policy ${approval}, not with Clonst's.`;
  throw sandboxFailed(`Codex ${problem}`, sandboxAdvice());
}

/** Throws unless `codex exec` takes these permissions, writes nothing and asks for no approval. */
export async function provePolicy(codex: Codex, permissions: Overrides): Promise<void> {
  const name = `policy-${sha256(JSON.stringify(permissions)).slice(0, 16)}`;
  const entry = { home: codex.home, name, key: codex.stamp, schema: z.literal(true) };
  await cached(entry, () => tryPermissions(codex, permissions));
}
