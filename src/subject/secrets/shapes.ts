// Credentials known by their shape, which secretlint misses or marks too widely. Every pattern is linear.

import { hasLettersAndDigits, isPlaceholder, PASSWORD_IN_URL, type Span, spansOf } from "./span.ts";

const isRandom = (value: string): boolean => hasLettersAndDigits(value) && !isPlaceholder(value);
const isPassword = (value: string): boolean =>
  !isPlaceholder(value) &&
  !/^(?:pass(?:word|wd)?|pwd?|secret|token|x-oauth-basic)$|^\d{1,5}\?\w+=/i.test(value);
const isBasicPair = (value: string): boolean =>
  /^[ -~]+:[ -~]+$/.test(Buffer.from(value, "base64").toString("latin1"));

const SHAPES: [kind: string, pattern: RegExp, accepts?: (value: string) => boolean][] = [
  ["JSON web token", /(?<![\w-])(?<value>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,})/dg],
  ["aws", /\b(?<value>(?:AKIA|ASIA)[A-Z\d]{16})\b/dg],
  [
    "google",
    /(?<![\w-])(?<value>AIza[\w-]{30,}|ya29\.[\w.-]{30,}|GOCSPX-[\w-]{20,}|1\/\/0[\w-]{40,})/dg,
  ],
  ["github", /\b(?<value>gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,})/dg],
  [
    "API key",
    /(?<![\w-])(?<value>(?:sk|xai|pypi)-[\w-]{32,}|whsec_[\w+/]{24,})/dg,
    (value) => /\w{16}/.test(value) && isRandom(value),
  ],
  ["age", /\b(?<value>AGE-SECRET-KEY-1[A-Z\d]{58})/dg],
  ["webhook", /discord(?:app)?\.com\/api\/webhooks\/\d{1,25}\/(?<value>[\w-]{30,})/dg],
  ["bearer token", /\bBearer[ \t]{1,4}(?<value>[\w.~+/-]{16,}={0,2})/dgi, isRandom],
  ["basic authentication", /\bBasic (?<value>[A-Za-z\d+/]{8,}={0,2})/dg, isBasicPair],
  [
    PASSWORD_IN_URL,
    /:\/\/[^\s:/@"'`]{0,200}:(?<value>[^\s/"'`<>]{1,300})@(?=[\w[$%{-])/dg,
    isPassword,
  ],
  ["token in a URL", /:\/\/(?<value>[\w-]{30,200})(?::x-oauth-basic)?@/dg, isRandom],
  [
    "token in a URL",
    /[?&](?:sig|signature|key|X-Amz-Signature)=(?<value>[\w%+/=.-]{20,})/dgi,
    isRandom,
  ],
];

export const findShapes = (text: string): Span[] =>
  SHAPES.flatMap(([kind, pattern, accepts]) => spansOf(text, pattern, kind, accepts));
