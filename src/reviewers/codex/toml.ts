import { parse } from "smol-toml";

export type Toml = string | number | boolean | Toml[] | { [key: string]: Toml };
/** Keys of Codex's `config.toml`, as `-c` sets them for one run. */
export type Overrides = Record<string, Toml>;

/** Empty for a damaged file, which Codex itself reports with its line. */
export function parseToml(text: string): Overrides {
  try {
    return parse(text.replace(/^\uFEFF/, "")) as Overrides;
  } catch {
    return {};
  }
}

/** A value on one line, as `-c` needs it. The library writes whole documents alone. */
function inline(value: Toml): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(",")}]`;
  // JSON's strings are TOML's, but for this one character.
  if (typeof value !== "object") return JSON.stringify(value).replaceAll("\x7f", "\\u007f");
  const pairs = Object.entries(value).map(([key, item]) => `${inline(key)}=${inline(item)}`);
  return `{${pairs.join(",")}}`;
}

export const tableOf = (keys: readonly string[], value: Toml): Overrides =>
  Object.fromEntries(keys.map((key) => [key, value]));

export const overrideArguments = (
  overrides: Overrides,
  dropped: readonly string[] = [],
): string[] =>
  Object.entries(overrides)
    .filter(([key]) => !dropped.includes(key))
    .flatMap(([key, value]) => ["-c", `${key}=${inline(value)}`]);
