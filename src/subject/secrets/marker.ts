// What stands in place of a credential.

import { createHmac } from "node:crypto";

/** Says nothing about the credential, so two of them look alike. */
export const PLAIN_MARKER = "[REDACTED]";

const TAG_LENGTH = 8;

/** Under one key, equal credentials get one marker and different ones get different markers. */
export function taggedMarker(credential: string, key: string): string {
  const tag = createHmac("sha256", key).update(credential).digest("hex").slice(0, TAG_LENGTH);
  return `[REDACTED-${tag}]`;
}
