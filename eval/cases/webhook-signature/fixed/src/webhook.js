import { createHmac, timingSafeEqual } from "node:crypto";

export function readEvent(secret, headers, rawBody) {
  const expected = createHmac("sha256", secret).update(rawBody).digest();
  const given = Buffer.from(headers["x-signature"] ?? "", "hex");
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return null;
  return JSON.parse(rawBody);
}
