import type { StoredText } from "../api/subject.ts";
import type { Config } from "../settings/schema.ts";
import type { Blobs } from "../store/blobs.ts";
import { withLineFeeds } from "../text/decode.ts";
import { sha256 } from "../text/hash.ts";
import { redactFile } from "./secrets/redact.ts";

/** Stores pasted content, redacted, with LF line ends and no byte-order mark. */
export async function storeContent(
  text: string,
  config: Config,
  blobs: Blobs,
): Promise<{ content: StoredText; warnings: string[] }> {
  const clean = withLineFeeds(text.replace(/^\ufeff/, ""));
  const origin = { path: null, place: "content" };
  const { text: redacted, warnings } = await redactFile(clean, origin, config, blobs);
  return { content: { hash: sha256(clean), blob: blobs.put(redacted) }, warnings };
}
