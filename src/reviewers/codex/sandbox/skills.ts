// `$name` or `[$any](path)` anywhere in a prompt makes Codex add that skill's text.
// No switch stops them all, so each is switched off by its name or path.

import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { readFileUpToLimit } from "../../turn-files.ts";
import { lineage } from "../options.ts";
import type { Toml } from "../toml.ts";

/** More would not fit a command line on Windows. */
const MAX_MENTIONS = 200;
const MAX_DEPTH = 6;

function skillFiles(folder: string, depth = 0): string[] {
  try {
    if (depth > MAX_DEPTH || !statSync(folder).isDirectory()) return [];
    return readdirSync(folder).flatMap((name) =>
      name === "SKILL.md" ? [join(folder, name)] : skillFiles(join(folder, name), depth + 1),
    );
  } catch {
    return [];
  }
}

/** Every word that could name an installed skill: those of its path and of its `name` field. */
function installedWords(cwd: string, codexHome: string): Set<string> {
  const owners = [homedir(), ...lineage(cwd)].flatMap((folder) => [
    join(folder, ".agents"),
    join(folder, ".codex"),
  ]);
  const files = [...new Set([codexHome, "/etc/codex", ...owners])].flatMap((owner) =>
    skillFiles(join(owner, "skills")),
  );
  const nameIn = (file: string): string =>
    /\bname["']?\s*:[\s>|-]*(.*)/.exec(readFileUpToLimit(file))?.[1] ?? "";
  return new Set(files.flatMap((file) => `${file} ${nameIn(file)}`.match(/[\w-]+/g) ?? []));
}

function mentionedNames(prompt: string, cwd: string, codexHome: string): string[] {
  const names = new Set<string>();
  for (const [mention, short = ""] of prompt.matchAll(/\$([\w-]{1,128})(:[\w:-]{0,128})?/g)) {
    // Releases differ on whether a colon ends a name.
    names.add(short).add(mention.slice(1));
  }
  if (names.size <= MAX_MENTIONS) return [...names];
  const installed = installedWords(cwd, codexHome);
  return [...names].filter((name) => installed.has(name.split(":").at(-1) ?? ""));
}

const isSkillFile = (path: string): boolean =>
  isAbsolute(path) && path.endsWith("SKILL.md") && readFileUpToLimit(path) !== "";

function linkedPaths(prompt: string): string[] {
  const links = prompt.matchAll(/\[\$[\w:-]{1,128}\]\s*\(\s*(?:skill:\/\/)?([^)]{1,1024}?)\s*\)/g);
  const paths = new Set(Array.from(links, (link) => link[1] ?? ""));
  return [...paths].filter(isSkillFile);
}

/** The value of `skills.config` that switches off each skill that the prompt mentions. */
export const mentionedSkills = (prompt: string, cwd: string, codexHome: string): Toml[] => [
  ...mentionedNames(prompt, cwd, codexHome).map((name) => ({ name, enabled: false })),
  ...linkedPaths(prompt).map((path) => ({ path, enabled: false })),
];
