import { readFileSync } from "node:fs";
import { type ParseError, parse, parseTree, printParseErrorCode } from "jsonc-parser";
import { codeOf, messageOf } from "../api/error.ts";
import type { Home } from "../store/home.ts";
import { decodeText } from "../text/decode.ts";
import { isRecord } from "../text/json.ts";
import { nearest } from "../text/nearest.ts";
import { DEFAULT_DENY_READ } from "./deny-read.ts";
import { type Config, configSchema } from "./schema.ts";
import { asMeant } from "./values.ts";

export interface LoadedConfig {
  config: Config;
  warnings: string[];
}

const KEYS = configSchema.keyof().options;

/** Never fails: what cannot be used falls back to its default, with a warning. */
export function loadConfig(home: Home): LoadedConfig {
  const warnings: string[] = [];
  const warn = (text: string): void => void warnings.push(`config.json: ${text}`);
  const accepted: Record<string, unknown> = {};
  for (const [name, value] of Object.entries(readSettings(home.config, warn))) {
    const key = KEYS.find((known) => known === name);
    if (key === undefined) {
      if (name !== "$schema") {
        warn(
          `unknown key "${name.slice(0, 80)}" is ignored. Did you mean "${nearest(name, KEYS)}"?`,
        );
      }
    } else if (value !== null) {
      const schema = configSchema.shape[key];
      const parsed = schema.safeParse(asMeant(key, value, schema.parse(undefined), warn));
      if (parsed.success) accepted[key] = parsed.data;
      else {
        warn(`"${key}" is not valid (${parsed.error.issues[0]?.message}), so its default applies.`);
      }
    }
  }
  const config = configSchema.parse(accepted);
  // Adding one secret file must not open all the others.
  if ("deny_read" in accepted) config.deny_read = [...DEFAULT_DENY_READ, ...config.deny_read];
  if (config.codex_sandbox === "read-only") config.project_reads = "shell";
  return { config, warnings };
}

function repeatedKeys(text: string): string[] {
  const names = (parseTree(text)?.children ?? []).map(
    (property): unknown => property.children?.[0]?.value,
  );
  return KEYS.filter((key) => names.indexOf(key) !== names.lastIndexOf(key));
}

function readSettings(path: string, warn: (text: string) => void): object {
  try {
    const text = decodeText(readFileSync(path));
    if (text === null) throw new Error("it is not text");
    const errors: ParseError[] = [];
    const value: unknown = parse(text, errors, {
      allowTrailingComma: true,
      allowEmptyContent: true,
    });
    const [first] = errors;
    if (first) {
      const line = text.slice(0, first.offset).split(/\r\n?|\n/).length;
      warn(
        `${printParseErrorCode(first.error)} on line ${line}. Only the settings that could be read apply; mend ${path}.`,
      );
    }
    for (const key of repeatedKeys(text)) {
      warn(`"${key}" is set more than once, and only the last one applies.`);
    }
    if (value === undefined) return {};
    if (isRecord(value)) return value;
    throw new Error("it must hold one object, in braces");
  } catch (error) {
    if (codeOf(error) !== "ENOENT") {
      warn(`cannot be used (${messageOf(error)}), so the defaults apply. Mend ${path}.`);
    }
    return {};
  }
}
