import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ClonstError } from "../../api/error.ts";
import { PRIVATE_FILE } from "../../store/home.ts";
import { asSessionId } from "../common/events.ts";
import type { Launch, Turn } from "../provider.ts";
import { writeLaunchRecord } from "./launch-record.ts";
import { memoSchema } from "./memo.ts";
import { findRollout } from "./output/rollout.ts";
import { type Codex, execFlags, guardArguments, openCodex } from "./release.ts";
import { confine } from "./sandbox/confine.ts";
import { NO_ENVIRONMENT } from "./sandbox/no-files.ts";
import { mentionedSkills } from "./sandbox/skills.ts";
import systemPrompt from "./system-prompt.md";
import type { Overrides } from "./toml.ts";

const MAX_PROMPT_CHARACTERS = 1_048_576;
const NO_SESSION = "00000000-0000-0000-0000-000000000000";

function checkSize(prompt: string): void {
  const secondHalves = prompt.match(/[\uDC00-\uDFFF]/g)?.length ?? 0;
  const characters = prompt.length - secondHalves;
  if (characters <= MAX_PROMPT_CHARACTERS) return;
  const message = `The prompt has ${characters} characters, and Codex takes ${MAX_PROMPT_CHARACTERS}.`;
  throw new ClonstError("too_large", message, { hint: { kind: "narrow_subject" } });
}

/** For an id that is no UUID, Codex would silently start a new session. For an unknown one it fails. */
const resumeArguments = (session: string | null): string[] =>
  session === null ? [] : ["resume", asSessionId(session) ?? NO_SESSION];

function writeTurnFile(turn: Turn, name: string, text: string): string {
  const path = join(turn.folder, name);
  writeFileSync(path, text, { mode: PRIVATE_FILE });
  return path;
}

const usesOwnInstructions = (turn: Turn): boolean =>
  memoSchema.parse(turn.memo).instructions !== "refused";

function turnOverrides({ user }: Codex, turn: Turn, cwd: string): Overrides {
  const overrides: Overrides = {
    "skills.config": mentionedSkills(turn.prompt, cwd, user.codexHome),
    // It names every denied path in each turn. Only on Windows is the shell's name worth that.
    include_environment_context: process.platform === "win32" && turn.projectPath !== null,
  };
  if (usesOwnInstructions(turn)) {
    overrides.model_instructions_file = writeTurnFile(turn, "system-prompt.md", systemPrompt);
  }
  const effort = turn.config.codex_reasoning_effort;
  if (effort !== null) overrides.model_reasoning_effort = effort;
  return overrides;
}

export async function prepare(turn: Turn, signal: AbortSignal): Promise<Launch> {
  checkSize(turn.prompt);
  const codex = await openCodex(turn.home, signal);
  const { cwd, reach, permissions, warnings } = await confine(codex, turn);
  const { user } = codex;
  const { codex_model: model, codex_reasoning_effort: effort } = turn.config;
  const hasShell = turn.projectPath !== null;
  writeLaunchRecord(turn.folder, {
    version: codex.version,
    startedAt: Date.now(),
    codexHome: user.codexHome,
    model: model ?? user.model,
    effort: effort ?? user.effort,
    keyVariable: user.ownProvider?.keyVariable ?? null,
    ownInstructions: usesOwnInstructions(turn),
    limitsReads: hasShell && reach === "its folder",
    hasNoFiles: reach === "no files",
    rollout: turn.session === null ? null : findRollout(user.codexHome, turn.session),
    warnings,
  });
  const optional = (flag: string, value: string): string[] =>
    codex.dropped.includes(flag) ? [] : [flag, value];
  const args = [
    ["exec", "--json", "--cd", cwd, ...execFlags(codex)],
    optional("--thread-source", "clonst"),
    optional("--output-schema", writeTurnFile(turn, "schema.json", JSON.stringify(turn.schema))),
    model === null ? [] : ["--model", model],
    guardArguments(codex, cwd, { ...turnOverrides(codex, turn, cwd), ...permissions }),
    hasShell ? [] : ["--disable", "shell_tool"],
    resumeArguments(turn.session),
    "-",
  ].flat();
  const env = hasShell ? user.env : { ...user.env, ...NO_ENVIRONMENT };
  return { program: codex.install.program, args, cwd, env };
}
