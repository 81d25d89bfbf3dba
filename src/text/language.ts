export interface Language {
  tag: string;
  /** In English. Only this reaches a prompt, so a tag cannot carry instructions. */
  name: string;
}

/** The language of a tag such as `fr`, `pt_BR` or `de_DE.UTF-8`. Null where it is unknown. */
export function resolveLanguage(typed: string): Language | null {
  const spelt = typed.trim().replace(/\.utf-?8$/i, "");
  try {
    const locale = new Intl.Locale(spelt.replaceAll("_", "-"));
    const tag = [locale.language, locale.script, locale.region].filter(Boolean).join("-");
    const names = new Intl.DisplayNames(["en"], { type: "language", fallback: "none" });
    const name = names.of(tag) ?? names.of(locale.language);
    return name ? { tag, name } : null;
  } catch {
    return null;
  }
}
