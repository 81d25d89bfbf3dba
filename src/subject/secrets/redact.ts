import type { Config } from "../../settings/schema.ts";
import { listSome } from "../../text/list.ts";
import { findAssigned } from "./assigned.ts";
import { findNearby } from "./nearby.ts";
import { findPrivateKeys } from "./private-keys.ts";
import { findShapes } from "./shapes.ts";
import { MARKER, type Span } from "./span.ts";

/** Replaces each credential by a marker, keeping every line where it is. The warning names `place`, never a value. */
export async function redact(
  text: string,
  place: string,
  config: Pick<Config, "redact_secrets">,
): Promise<{ text: string; warnings: string[] }> {
  if (!config.redact_secrets) return { text, warnings: [] };
  const own = [findPrivateKeys, findShapes, findAssigned, findNearby].flatMap((find) => find(text));
  const spans = [...own, ...(await findVendors(text))];
  if (spans.length === 0) return { text, warnings: [] };

  const pieces: string[] = [];
  const lines = new Set<string>();
  let [done, line] = [0, 1];
  for (const { start, end } of spans.sort((one, other) => one.start - other.start)) {
    if (start >= done) {
      const kept = text.slice(done, start);
      line += kept.split("\n").length - 1;
      lines.add(String(line));
      pieces.push(kept, MARKER);
    }
    done = Math.max(done, end);
  }
  const where = `${place}, ${lines.size > 1 ? "lines" : "line"} ${listSome([...lines])}`;
  const kinds = listSome([...new Set(spans.map(({ kind }) => kind))]);
  return {
    text: pieces.join("") + text.slice(done),
    warnings: [`A credential was replaced by ${MARKER} in ${where} (${kinds}).`],
  };
}

/** Every vendor's token has a long unbroken run, which prose has not, so most arguments never load the scanner. */
async function findVendors(text: string): Promise<Span[]> {
  if (!/[\w+-]{20}/.test(text)) return [];
  const { scan } = await import("./secretlint.ts");
  return scan(text);
}
