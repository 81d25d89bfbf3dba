import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { ClonstError } from "../../api/error.ts";
import { PRIVATE_FILE } from "../../store/home.ts";
import { sessionOf } from "../common/events.ts";
import type { Launch, Turn } from "../provider.ts";
import { memoSchema, writeNotes } from "./notes.ts";
import {
  disableArguments,
  FIXED_SETTINGS,
  isolation,
  type Settings,
  settingArguments,
} from "./options.ts";
import { openCodex } from "./release.ts";
import { findRollout } from "./rollout.ts";
import { confine } from "./sandbox/confine.ts";
import { mentionedSkills } from "./sandbox/skills.ts";
import systemPrompt from "./system-prompt.md";

const MAX_PROMPT_CHARACTERS = 1_048_576;
const NO_SESSION = "00000000-0000-0000-0000-000000000000";

function checkSize(prompt: string): void {
  const characters = prompt.length - (prompt.match(/[\uDC00-\uDFFF]/g)?.length ?? 0);
  if (characters <= MAX_PROMPT_CHARACTERS) return;
  throw new ClonstError(
    "too_large",
    `The prompt has ${characters} characters, and Codex takes ${MAX_PROMPT_CHARACTERS}.`,
    {
      hint: { kind: "narrow_subject" },
    },
  );
}

/** For an id that is no UUID Codex would silently start a new session; for one that it does not know, it fails. */
const resumeArguments = (session: string | null): string[] =>
  session === null ? [] : ["resume", sessionOf(session) ?? NO_SESSION];

export async function prepare(turn: Turn, signal: AbortSignal): Promise<Launch> {
  checkSize(turn.prompt);
  const codex = await openCodex(turn.home, signal);
  const { cwd, args: sandbox, warnings } = await confine(codex, turn);
  const { user, dropped } = codex;
  const { codex_model: model, codex_reasoning_effort: effort } = turn.config;
  const ownInstructions = memoSchema.parse(turn.memo).instructions !== "refused";
  const write = (name: string, text: string): string => {
    writeFileSync(join(turn.folder, name), text, { mode: PRIVATE_FILE });
    return join(turn.folder, name);
  };
  const optional = (flag: string, value: string): string[] =>
    dropped.includes(flag) ? [] : [flag, value];
  const settings: Settings = {
    ...FIXED_SETTINGS,
    ...isolation(cwd, codex.mcpServers),
    "skills.config": mentionedSkills(turn.prompt, cwd, user.codexHome),
    // It names every denied path and is sent again each turn. Only on Windows is the shell's name worth that.
    include_environment_context: process.platform === "win32" && turn.projectPath !== null,
    ...(ownInstructions && { model_instructions_file: write("system-prompt.md", systemPrompt) }),
    ...(effort !== null && { model_reasoning_effort: effort }),
  };
  writeNotes(turn.folder, {
    version: codex.version,
    startedAt: Date.now(),
    codexHome: user.codexHome,
    model: model ?? user.model,
    effort: effort ?? user.effort,
    keyVariable: user.ownProvider?.keyVariable ?? null,
    ownInstructions,
    limitsReads: turn.projectPath !== null && turn.config.codex_sandbox === "strict",
    rollout: turn.session === null ? null : findRollout(user.codexHome, turn.session),
    warnings,
  });
  const args = [
    ["exec", "--json", "--cd", cwd, "--skip-git-repo-check", "--ignore-rules"],
    optional("--thread-source", "clonst"),
    optional("--output-schema", write("schema.json", JSON.stringify(turn.schema))),
    model === null ? [] : ["--model", model],
    settingArguments(settings, dropped),
    disableArguments(codex.features),
    sandbox,
    resumeArguments(turn.session),
    "-",
  ].flat();
  return { program: codex.install.program, args, cwd, env: user.env };
}
