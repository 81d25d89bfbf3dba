// `$name` or `[$any](path)` anywhere in a prompt makes Codex add that skill's text, and no switch stops them all.
import { readdirSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { readFileUpToLimit } from "../../turn-files.ts";
import { lineage, type Toml } from "../options.ts";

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

/** Every word that could be the name of an installed skill: those of its path and of its front matter's `name`. */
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

/** The value of `skills.config` that switches off each skill that the prompt mentions. The prompt stays as it is. */
export function mentionedSkills(prompt: string, cwd: string, codexHome: string): Toml[] {
  // Releases differ on whether a colon ends a name.
  const mentions = Array.from(
    prompt.matchAll(/\$([\w-]{1,128})(:[\w:-]{0,128})?/g),
    ([whole, short = ""]) => [short, whole.slice(1)],
  );
  let names = [...new Set(mentions.flat())];
  if (names.length > MAX_MENTIONS) {
    const installed = installedWords(cwd, codexHome);
    names = names.filter((name) => installed.has(name.split(":").at(-1) ?? ""));
  }
  const links = prompt.matchAll(/\[\$[\w:-]{1,128}\]\s*\(\s*(?:skill:\/\/)?([^)]{1,1024}?)\s*\)/g);
  const paths = [...new Set(Array.from(links, ([, path = ""]) => path))].filter(
    (path) => isAbsolute(path) && readFileUpToLimit(path.endsWith("SKILL.md") ? path : "") !== "",
  );
  return [
    ...names.map((name) => ({ name, enabled: false })),
    ...paths.map((path) => ({ path, enabled: false })),
  ];
}
