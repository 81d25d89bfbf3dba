import { createHash } from "node:crypto";

/** The id of the user whose password may now be set, or null. */
export function redeem(tokens, token, now = Date.now()) {
  if (typeof token !== "string") return null;
  const key = createHash("sha256").update(token).digest("hex");
  const entry = tokens.get(key);
  if (!entry) return null;
  tokens.delete(key);
  return now < entry.expiresAt ? entry.userId : null;
}
