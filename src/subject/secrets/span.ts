/** The kind of a credential that has no shape of its own, and is known by the name beside it. */
export const KNOWN_BY_NAME = "password or key";
export const PASSWORD_IN_URL = "password in a URL";

/** Where a credential stands. No span crosses a line end. */
export interface Span {
  start: number;
  end: number;
  kind: string;
}

const REFERENCE =
  /^(?:[$%][A-Za-z_]+\d?%?$|\$[A-Z_][A-Z\d_]*$|[<{[(]|%[s(]|\\\()|[$#]\{|\$\(|\{\{|\{[a-z_][\w.]*\}|\[REDACTED/;
const STAND_IN =
  /^(?:your|example|dummy|placeholder|change-?me|redacted)|[-_]here$|xxxx|\*\*\*|\.\.\.|…/i;

/** A variable or a stand-in, which the reviewer needs to see as such. */
export const isPlaceholder = (value: string): boolean =>
  REFERENCE.test(value) || STAND_IN.test(value);

export const hasLettersAndDigits = (value: string): boolean =>
  /\d/.test(value) && /[a-z]/i.test(value);

/** The spans of the group `value` in a pattern with the flags `d` and `g`. */
export function spansOf(
  text: string,
  pattern: RegExp,
  kind: string,
  accepts: (value: string, groups: Record<string, string | undefined>) => boolean = () => true,
): Span[] {
  const spans: Span[] = [];
  for (const { groups = {}, indices } of text.matchAll(pattern)) {
    const range = indices?.groups?.value;
    if (range && accepts(groups.value ?? "", groups)) {
      spans.push({ start: range[0], end: range[1], kind });
    }
  }
  return spans;
}
