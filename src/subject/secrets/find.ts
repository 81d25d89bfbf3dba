import { findAssigned } from "./assigned.ts";
import { findNearby } from "./nearby.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { findShapes } from "./shapes.ts";
import type { Span } from "./span.ts";

/** Every vendor's token has a long unbroken run, which prose has not, so most arguments never load the scanner. */
async function findVendors(text: string): Promise<Span[]> {
  if (!/[\w+-]{20}/.test(text)) return [];
  const { scan } = await import("./secretlint.ts");
  return scan(text);
}

/**
 * All that may be a credential, whatever kind of text this is. Spans may overlap.
 *
 * A round's inputs are hashed after redaction. If this finds more or less in a stored review's
 * context, that review is paid for again. So rules for files alone belong in ordinary.ts.
 */
export async function findCredentials(text: string): Promise<Span[]> {
  const own = [findPrivateKeys, findShapes, findAssigned, findNearby].flatMap((find) => find(text));
  return [...own, ...(await findVendors(text))];
}
