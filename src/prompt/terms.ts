// The terms of a round: its number, its limit, its language, and what the reviewer may see.

import { LOOK_UP_LIMITS } from "../api/look-up.ts";
import { type Block, section } from "./blocks.ts";
import type { PromptInput } from "./input.ts";

function accessBlocks({ access, attempt }: PromptInput): Block[] {
  const howToLookUp = section("how_to_look_up", LOOK_UP_LIMITS);
  if (access === "shell") return [section("project_shell")];
  if (access === "look_ups") return [section("project_look_ups"), howToLookUp];
  if (attempt.snapshot.files === 0 && !attempt.snapshot.parts) return [section("project_closed")];
  return [section("subject_look_ups"), howToLookUp];
}

export function termBlocks(input: PromptInput): Block[] {
  const { attempt, session } = input;
  const { round, language } = attempt;
  const { max_rounds: limit, review_focus: focus } = attempt.settings;

  const blocks = [section("round", { round })];
  if (limit !== null) blocks.push(section(round >= limit ? "last_round" : "limit", { limit }));
  if (focus !== "all") blocks.push(section("focus", { focus }));
  if (language) blocks.push(section("language", { language }));
  else if (!session.seen) blocks.push(section("own_language"));
  if (session.access !== input.access) blocks.push(...accessBlocks(input));
  return blocks;
}
